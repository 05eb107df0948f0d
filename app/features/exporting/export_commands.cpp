#include "app/editor/outputs.h"
#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"
#include "core/scene/hierarchy.h"
#include "core/steps/runner.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

namespace lariat {
namespace {

constexpr std::array scopes{Scope::Scene, Scope::Shown, Scope::Selection};
constexpr std::array textureSizes{0, 4096, 2048, 1024, 512, 256};

class ExportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::ExportDialog)

public:
    ExportDialog(QWidget& window, const Document& document) : FormDialog(window, tr("Export"), tr("Export…")) {
        addScope(document);
        preset_ = addChoice(tr("Preset"), "preset", {tr("None"), tr("The web"), tr("A game engine")},
                            tr("The web: a small file. A game engine: a scale of 1, with pivots and instances kept"));
        QStringList formats;
        for (const ExportFormat& format : exportFormats()) {
            formats << QString("%1 (.%2)").arg(Text::tr(format.title), format.extension);
        }
        format_ = addChoice(tr("Format"), "format", formats, tr("glTF keeps the most"),
                            QSettings().value("export/format").toInt());
        files_ =
            addChoice(tr("Files"), "files", {tr("One"), tr("One for each object"), tr("One for each selected group")},
                      tr("Several go into a folder, with the names of their objects or groups"));
        addFormatFields();

        connect(preset_, &QComboBox::currentIndexChanged, this, [this] { takePreset(); });
        connect(this, &FormDialog::edited, this, [this] { leavePresetIfChanged(); }, Qt::QueuedConnection);
        preset_->setCurrentIndex(std::clamp(QSettings().value("export/preset").toInt(), 0, preset_->count() - 1));
    }

    [[nodiscard]] ExportStep step() const {
        ExportStep step;
        step.scope = scopes.at(scope_->currentIndex());
        step.each = files_->currentIndex() > 0;
        step.perGroup = files_->currentIndex() == 2;
        step.format = format_->currentIndex();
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
        QSettings().setValue("export/format", format_->currentIndex());
        QSettings().setValue("export/preset", preset_->currentIndex());
    }

private:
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
        const auto objects = [&](const NodeSet& nodes) { return formatObjects((nodes & scene.objects()).size()); };
        QStringList names{tr("The whole scene (%1)").arg(objects(scene.nodes())),
                          tr("What is not hidden (%1)").arg(objects(scene.shown()))};
        const FaceSet& faces = document.faces();
        if (!document.selection().empty() || !faces.empty()) {
            names << tr("The selection (%1)")
                         .arg(faces.empty() ? objects(document.selection()) : formatFaces(faces.size()));
        }
        scope_ = addChoice(tr("Export"), "scope", names, tr("Only the whole scene takes along what is hidden"),
                           static_cast<int>(names.size()) - 1);
    }

    void addFormatFields() {
        const auto isGltf = [this] { return formatHas(ExportFormat::Gltf); };
        const auto isOther = [this] { return formatHas(ExportFormat::UnitAndAxis); };
        compression_ = addChoice(tr("Compression"), "compression",
                                 {tr("None"), tr("meshopt: quick to load"), tr("Draco: the smallest")},
                                 tr("Rounds positions by 0.1 mm at most. The reader needs a decoder"));
        enableLastWhen(isGltf);
        QStringList sizes{tr("As they are")};
        for (const int size : std::span(textureSizes).subspan(1)) {
            sizes << tr("Up to %1 pixels").arg(size);
        }
        textures_ = addChoice(tr("Textures"), "textures", sizes, tr("Larger ones are scaled down"));
        enableLastWhen([this] { return formatHas(ExportFormat::Textures); });
        unit_ = addChoice(tr("Unit"), "unit", QStringList{tr("Automatic")} + ImportDialog::unitNames(),
                          tr("Automatic is metres, or millimetres for an STL of STEP, IGES, 3MF or AMF"));
        enableLastWhen(isOther);
        up_ = addChoice(tr("Up axis"), "up", {tr("Automatic"), "Y", "Z"},
                        tr("Automatic is Y, or Z for an STL of STEP, IGES, 3MF or AMF"));
        enableLastWhen(isOther);
        instances_ =
            addFlag(tr("GPU instances"), tr("A group's copies of a mesh become one node, which is drawn at once"));
        enableLastWhen(isGltf);
        scaleOne_ = addFlag(tr("A scale of 1 everywhere"), tr("Scales and mirrors go into the meshes. Pivots stay"));
        enableLastWhen(isGltf);
        atOrigin_ = addFlag(tr("Stand on the origin"), tr("Otherwise everything keeps its place in the world"));
        bare_ = addFlag(tr("Leave out the properties"), tr("Only glTF can hold them"));
    }

    [[nodiscard]] bool formatHas(ExportFormat::Feature feature) const {
        return exportFormats()[format_->currentIndex()].has(feature);
    }

    [[nodiscard]] ExportOptions presetOptions() const {
        return preset_->currentIndex() == 0 ? ExportOptions()
                                            : optionsFor(static_cast<ExportPreset>(preset_->currentIndex() - 1));
    }

    void takePreset() {
        const ExportOptions options = presetOptions();
        if (preset_->currentIndex() > 0 && !formatHas(ExportFormat::Gltf)) {
            format_->setCurrentIndex(0);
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
        if (!formatHas(ExportFormat::Gltf) || fieldsOf(step().settings) != fieldsOf(presetOptions())) {
            const QSignalBlocker keepTheFields(preset_);
            preset_->setCurrentIndex(0);
        }
    }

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

QString describeSize(const Document& document, ExportStep step, Progress& progress) {
    step.file = step.each ? QString() : QString("export.") + exportFormats()[step.format].extension;
    StepContext context{progress};
    Runner runner(document, {}, Runner::Interactive, context);
    const auto [bytes, files] = step.size(runner);
    const QString size = QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    if (!step.each) {
        return Text::tr("Size: %1").arg(size);
    }
    return files == 1 ? Text::tr("Size: %1, in one file").arg(size)
                      : Text::tr("Size: %1, in %2 files").arg(size, formatCount(files));
}

/// Tells the size as the user chooses. Empty if they cancel. The file is still to be chosen, and the step's `format` is
/// its.
std::optional<ExportStep> askToExport(QWidget& window, const Document& document) {
    ExportDialog dialog(window, document);
    Forecast size(dialog, 1, [&]() -> Forecast::Work {
        return [copy = std::make_shared<const Document>(document), step = dialog.step()](Progress& progress) {
            return Forecast::Outcome{describeSize(*copy, step, progress)};
        };
    });
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    dialog.remember();
    return dialog.step();
}

/// The name of the one selected group or object if `ofSelection`, and the document's otherwise.
QString exportName(Workspace& window, bool ofSelection) {
    const std::vector<NodeId> nodes =
        ofSelection ? topmost(window.editor().scene(), window.editor().selection()) : std::vector<NodeId>();
    constexpr qsizetype mostBytes = 120;
    return nodes.size() == 1
               ? safeFileName(QString::fromStdString(window.editor().scene().name(nodes.front())), mostBytes)
               : window.files().title();
}

void askAndExport(Workspace& window) {
    std::optional<ExportStep> step = askToExport(window, window.editor().document());
    if (!step) {
        return;
    }
    if (step->each) {
        step->file = FileChooser(window, "export", Text::tr("Export Into")).folder();
    } else {
        const QString extension = exportFormats()[std::exchange(step->format, 0)].extension;
        step->file =
            FileChooser(window, "export", Text::tr("Export"))
                .output(exportName(window, step->scope == Scope::Selection),
                        Text::tr("%1 files").arg(extension.toUpper()), QStringList{extension} + exportExtensions());
    }
    if (!step->file.isEmpty()) {
        step->settings = suitedTo(*exportFormatOf(step->extension()), step->settings);
        takeWritingStep(window.editor(), window.files(), *step);
    }
}

} // namespace

void Features::exporting(Workspace& window) {
    window.menu("export")
        .add("export", tr("&Export…"), "Ctrl+E",
             tr("Write the selection or the scene as %1").arg(exportExtensions().join(", ")))
        .when(anyObjects(window.editor()))
        .doesInTurn([&] { askAndExport(window); });
}

} // namespace lariat
