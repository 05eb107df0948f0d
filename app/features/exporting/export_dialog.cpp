#include "app/features/exporting/export_dialog.h"

#include "app/ui/form_dialog.h"
#include "app/ui/import_dialog.h"
#include "core/operations/markers.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "core/steps/runner.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

namespace lariat {
namespace {

constexpr std::array scopes{Scope::Scene, Scope::Shown, Scope::Selection};
constexpr std::array textureSizes{0, 4096, 2048, 1024, 512, 256};

/// Those that the objects came from, and that Lariat can write again, in the order of their models.
std::vector<SourceFormat> sourceFormatsOf(const Scene& scene, const NodeSet& nodes) {
    std::vector<SourceFormat> sources;
    for (const ModelId model : modelsOf(scene, nodes)) {
        if (const SourceFormat own = sourceFormatOf(scene, model);
            own != SourceFormat::Other && std::ranges::count(sources, own) == 0) {
            sources.push_back(own);
        }
    }
    return sources;
}

/// As places in the table: those of `sources`, and then those of meshes. Of two with one title, the first will do.
std::vector<std::size_t> formatsToOffer(std::vector<SourceFormat> sources) {
    sources.push_back(SourceFormat::Other);
    std::vector<std::size_t> places;
    for (const SourceFormat source : sources) {
        for (std::size_t place = 0; place < exportFormats().size(); ++place) {
            const ExportFormat& format = exportFormats()[place];
            if (format.source == source &&
                (places.empty() || qstrcmp(exportFormats()[places.back()].title, format.title) != 0)) {
                places.push_back(place);
            }
        }
    }
    return places;
}

/// Whether the selection is only what building has left selected, which nobody means to export alone.
bool isLeftByBuilding(const History& history) {
    for (std::size_t number = history.done(); number > 0 && history[number - 1].edits(); --number) {
        const StepPtr& step = history[number - 1].step;
        if (!step) { // an import or a paste
            return false;
        }
        const auto* const piece = step->as<PieceStep>();
        const auto* const operation = step->as<OperationStep>();
        if ((piece != nullptr && piece->action == PieceStep::Insert) ||
            (operation != nullptr && operation->operation.as<op::Add>() != nullptr)) {
            return true;
        }
        if (operation == nullptr && step->as<RepeatStep>() == nullptr) {
            return false;
        }
    }
    return false;
}

class ExportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::ExportDialog)

public:
    ExportDialog(QWidget& window, const Document& document)
        : FormDialog(window, tr("Export"), tr("Export…")),
          offered_(formatsToOffer(sourceFormatsOf(
              document.scene(), document.selection().empty() ? document.scene().nodes() : document.selection()))) {
        addScope(document);
        preset_ = addChoice(tr("Preset"), "preset", {tr("None"), tr("The web"), tr("A game engine")},
                            tr("The web: a small file. A game engine: a scale of 1, with pivots and instances kept"));
        QStringList formats;
        for (const std::size_t place : offered_) {
            formats
                << QString("%1 (.%2)").arg(Text::tr(exportFormats()[place].title), exportFormats()[place].extension);
        }
        const int last = QSettings().value(setting("format")).toInt();
        format_ =
            addChoice(tr("Format"), "format", formats,
                      tr("IFC and STEP leave as what they were. Of the formats of meshes, glTF keeps the most"), last);
        files_ = addChoice(
            tr("Files"), "files",
            {tr("One"), tr("One for each object"), tr("One for each selected group"), tr("One for each model")},
            tr("Several go into a folder, with the names of what they hold"));
        addFormatFields();

        connect(preset_, &QComboBox::currentIndexChanged, this, [this] { takePreset(); });
        connect(this, &FormDialog::edited, this, [this] { leavePresetIfChanged(); }, Qt::QueuedConnection);
        const auto nameTheParts = [this] {
            files_->setItemText(1, format().source == SourceFormat::Step ? tr("One for each part")
                                                                         : tr("One for each object"));
        };
        connect(format_, &QComboBox::currentIndexChanged, this, nameTheParts);
        nameTheParts();
        preset_->setCurrentIndex(std::clamp(QSettings().value(setting("preset")).toInt(), 0, preset_->count() - 1));
    }

    [[nodiscard]] ExportStep step() const {
        ExportStep step;
        step.scope = scopes.at(scope_->currentIndex());
        step.each = files_->currentIndex() > 0;
        step.per = std::array<std::optional<Per>, 4>{{{}, {}, Per::Group, Per::Model}}.at(files_->currentIndex());
        step.format = offered_.at(format_->currentIndex());
        step.settings = {.atOrigin = atOrigin_->isChecked(),
                         .properties = !bare_->isChecked(),
                         .compression = static_cast<Compression>(compression_->currentIndex()),
                         .gpuInstances = instances_->isChecked(),
                         .bakeScale = scaleOne_->isChecked(),
                         .textureSize = textureSizes.at(textures_->currentIndex())};
        if (unit_->currentIndex() > 0) {
            step.settings.unit = units.at(unit_->currentIndex() - 1).metres;
        }
        if (up_->currentIndex() > 0) {
            step.settings.zUp = up_->currentIndex() == 2;
        }
        return step;
    }

    void remember() {
        leavePresetIfChanged();
        QSettings().setValue(setting("format"), format_->currentIndex());
        QSettings().setValue(setting("preset"), preset_->currentIndex());
    }

private:
    [[nodiscard]] const ExportFormat& format() const { return exportFormats()[offered_.at(format_->currentIndex())]; }

    /// Choices are remembered apart for each list of formats, so that a source's own stays the first for its like.
    [[nodiscard]] QString setting(const QString& name) const {
        QString group = "export/";
        for (const std::size_t place : offered_) {
            group += exportFormats()[place].isOfMeshes() ? "" : exportFormats()[place].extension;
        }
        return group + name;
    }

    QComboBox* addChoice(const QString& label, const char* name, const QStringList& options, const QString& tip,
                         int first = 0) {
        choice(label, options, tip, first);
        lastField()->setObjectName(name);
        return static_cast<QComboBox*>(lastField());
    }

    QCheckBox* addFlag(const QString& label, const QString& tip) {
        flag(label, tip);
        return static_cast<QCheckBox*>(lastField());
    }

    void addScope(const Document& document) {
        const Scene& scene = document.scene();
        const auto objects = [&](const NodeSet& nodes) { return describeContent(scene, nodes); };
        QStringList names{tr("The whole scene (%1)").arg(objects(scene.nodes())),
                          tr("What is not hidden (%1)").arg(objects(scene.shown()))};
        const FaceSet& faces = document.faces();
        if (!document.selection().empty() || !faces.empty()) {
            names << tr("The selection (%1)")
                         .arg(faces.empty() ? objects(document.selection()) : formatFaces(faces.size()));
        }
        scope_ = addChoice(tr("Export"), "scope", names, tr("Only the whole scene takes along what is hidden"),
                           isLeftByBuilding(document.history()) ? 1 : static_cast<int>(names.size()) - 1);
    }

    void addFormatFields() {
        const auto isGltf = [this] { return format().has(ExportFormat::Gltf); };
        const auto isOther = [this] { return format().has(ExportFormat::UnitAndAxis); };
        compression_ = addChoice(tr("Compression"), "compression",
                                 {tr("None"), tr("meshopt: quick to load"), tr("Draco: the smallest")},
                                 tr("Rounds positions by 0.1 mm at most. The reader needs a decoder"));
        enableLastWhen(isGltf);
        QStringList sizes{tr("As they are")};
        for (const int size : std::span(textureSizes).subspan(1)) {
            sizes << tr("Up to %1 pixels").arg(size);
        }
        textures_ = addChoice(tr("Textures"), "textures", sizes, tr("Larger ones are scaled down"));
        enableLastWhen([this] { return format().has(ExportFormat::Textures); });
        unit_ = addChoice(tr("Unit"), "unit", QStringList{tr("Automatic")} + ImportDialog::unitNames(),
                          tr("Automatic is metres, or millimetres for 3MF and for an STL of STEP, IGES, 3MF or AMF"));
        enableLastWhen(isOther);
        up_ = addChoice(tr("Up axis"), "up", {tr("Automatic"), "Y", "Z"},
                        tr("Automatic is Y, or Z for 3MF and for an STL of STEP, IGES, 3MF or AMF"));
        enableLastWhen(isOther);
        instances_ =
            addFlag(tr("GPU instances"), tr("A group's copies of a mesh become one node, which is drawn at once"));
        enableLastWhen(isGltf);
        scaleOne_ = addFlag(tr("Bake scales into the meshes"),
                            tr("Each node then has a scale of 1, as game engines prefer. Pivots stay"));
        enableLastWhen(isGltf);
        atOrigin_ = addFlag(tr("Stand on the origin"), tr("Otherwise everything keeps its place in the world"));
        enableLastWhen([this] { return format().isOfMeshes(); });
        bare_ = addFlag(tr("Leave out the properties"), tr("For glTF and IFC"));
        enableLastWhen([this] { return format().source != SourceFormat::Step; });
    }

    [[nodiscard]] ExportOptions presetOptions() const {
        return preset_->currentIndex() == 0 ? ExportOptions()
                                            : optionsFor(static_cast<ExportPreset>(preset_->currentIndex() - 1));
    }

    void takePreset() {
        const ExportOptions options = presetOptions();
        if (preset_->currentIndex() > 0 && !format().has(ExportFormat::Gltf)) {
            format_->setCurrentIndex(static_cast<int>(std::ranges::find(offered_, 0) - offered_.begin()));
        }
        compression_->setCurrentIndex(static_cast<int>(options.compression));
        textures_->setCurrentIndex(
            static_cast<int>(std::ranges::find(textureSizes, options.textureSize) - textureSizes.begin()));
        instances_->setChecked(options.gpuInstances);
        scaleOne_->setChecked(options.bakeScale);
    }

    void leavePresetIfChanged() {
        const auto fieldsOf = [](const ExportOptions& options) {
            return std::tuple(options.compression, options.textureSize, options.gpuInstances, options.bakeScale);
        };
        if (!format().has(ExportFormat::Gltf) || fieldsOf(step().settings) != fieldsOf(presetOptions())) {
            const QSignalBlocker keepTheFields(preset_);
            preset_->setCurrentIndex(0);
        }
    }

    std::vector<std::size_t> offered_;
    QComboBox* scope_ = nullptr;
    QComboBox* preset_ = nullptr;
    QComboBox* format_ = nullptr;
    QComboBox* files_ = nullptr;
    QComboBox* compression_ = nullptr;
    QComboBox* textures_ = nullptr;
    QComboBox* unit_ = nullptr;
    QComboBox* up_ = nullptr;
    QCheckBox* instances_ = nullptr;
    QCheckBox* scaleOne_ = nullptr;
    QCheckBox* atOrigin_ = nullptr;
    QCheckBox* bare_ = nullptr;
};

/// Its size, and a line for each thing that it would lack.
QString describeExport(const Document& document, ExportStep step, Progress& progress) {
    step.file = step.each ? QString() : QString("export.") + exportFormats()[*step.format].extension;
    StepContext context{progress};
    Runner runner(document, {}, Runner::Interactive, context);
    const auto [bytes, files, notes] = step.trial(runner);
    const QString size = QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    QString text = Text::tr("Size: %1").arg(size);
    if (step.each) {
        text = files == 1 ? Text::tr("Size: %1, in one file").arg(size)
                          : Text::tr("Size: %1, in %2 files").arg(size, formatCount(files));
    }
    return (QStringList{text} + notes.mid(0, 5)).join('\n');
}

} // namespace

std::optional<ExportStep> askToExport(QWidget& window, const Document& document) {
    ExportDialog dialog(window, document);
    Forecast outcome(dialog, 5, [&]() -> Forecast::Work {
        return [copy = std::make_shared<const Document>(document), step = dialog.step()](Progress& progress) {
            return Forecast::Outcome{describeExport(*copy, step, progress)};
        };
    });
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    dialog.remember();
    return dialog.step();
}

} // namespace lariat
