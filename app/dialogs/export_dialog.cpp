#include "app/dialogs/export_dialog.h"

#include "app/dialogs/forecast.h"
#include "app/dialogs/form_dialog.h"
#include "app/dialogs/transfer_dialogs.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/faces/face_edits.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

namespace lariat {
namespace {

constexpr std::array textureSizes{0, 4096, 2048, 1024, 512, 256};

class ExportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::ExportDialog)

public:
    ExportDialog(QWidget& window, const Document& document) : FormDialog(window, tr("Export"), tr("Export…")) {
        addScope(document);
        preset_ = addChoice(tr("Preset"), "preset", {tr("None"), tr("The web"), tr("A game engine")},
                            tr("The web: a small file. A game engine: a scale of 1, with pivots and instances kept"));
        format_ = addChoice(tr("Format"), "format",
                            {tr("glTF, binary (.glb)"), tr("glTF, text (.gltf)"), tr("OBJ, with materials (.obj)"),
                             tr("STL (.stl)"), tr("PLY (.ply)")},
                            tr("glTF keeps the most"), QSettings().value("export/format").toInt());
        files_ =
            addChoice(tr("Files"), "files", {tr("One"), tr("One for each object"), tr("One for each selected group")},
                      tr("Several go into a folder, with the names of their objects or groups"));
        addFormatFields();

        connect(preset_, &QComboBox::currentIndexChanged, this, [this] { takePreset(); });
        connect(this, &FormDialog::edited, this, [this] { leavePresetIfChanged(); }, Qt::QueuedConnection);
        preset_->setCurrentIndex(std::clamp(QSettings().value("export/preset").toInt(), 0, preset_->count() - 1));
    }

    [[nodiscard]] ExportRequest request() const {
        return {static_cast<ExportRequest::Scope>(scope_->currentIndex()),
                static_cast<ExportRequest::Files>(files_->currentIndex()),
                exportFormats.at(format_->currentIndex()),
                {.unit = units.at(unit_->currentIndex()).metres,
                 .zUp = up_->currentIndex() == 1,
                 .atOrigin = atOrigin_->isChecked(),
                 .properties = !bare_->isChecked(),
                 .compression = static_cast<Compression>(compression_->currentIndex()),
                 .gpuInstances = instances_->isChecked(),
                 .bakeScale = scaleOne_->isChecked(),
                 .textureSize = textureSizes.at(textures_->currentIndex())}};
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
        QStringList scopes{tr("The whole scene (%1)").arg(objects(scene.nodes())),
                           tr("What is not hidden (%1)").arg(objects(scene.shown()))};
        const FaceSet& faces = document.faces();
        if (!document.selection().empty() || !faces.empty()) {
            scopes << tr("The selection (%1)")
                          .arg(faces.empty() ? objects(document.selection()) : formatFaces(faces.size()));
        }
        scope_ =
            addChoice(tr("Export"), "scope", scopes, tr("What to write"),
                      scopes.size() > ExportRequest::Selection ? ExportRequest::Selection : ExportRequest::WholeScene);
    }

    void addFormatFields() {
        const auto isGltf = [this] { return formatIs("gl"); };
        const auto isOther = [this] { return !formatIs("gl"); };
        compression_ = addChoice(tr("Compression"), "compression",
                                 {tr("None"), tr("meshopt: quick to load"), tr("Draco: the smallest")},
                                 tr("Rounds positions by 0.1 mm at most. The reader needs a decoder"));
        enableLastWhen(isGltf);
        QStringList sizes{tr("As they are")};
        for (const int size : std::span(textureSizes).subspan(1)) {
            sizes << tr("Up to %1 pixels").arg(size);
        }
        textures_ = addChoice(tr("Textures"), "textures", sizes, tr("Larger ones are scaled down"));
        enableLastWhen([this] { return formatIs("gl") || formatIs("obj"); });
        unit_ =
            addChoice(tr("Unit"), "unit", TransferDialogs::unitNames(), tr("The length that 1 stands for in the file"));
        enableLastWhen(isOther);
        up_ = addChoice(tr("Up axis"), "up", {"Y", "Z"}, tr("The file's axis that points up"));
        enableLastWhen(isOther);
        instances_ =
            addFlag(tr("GPU instances"), tr("A group's copies of a mesh become one node, which is drawn at once"));
        enableLastWhen(isGltf);
        scaleOne_ = addFlag(tr("A scale of 1 everywhere"), tr("Scales and mirrors go into the meshes. Pivots stay"));
        enableLastWhen(isGltf);
        atOrigin_ = addFlag(tr("Stand on the origin"), tr("Otherwise everything keeps its place in the world"));
        bare_ = addFlag(tr("Leave out the properties"), tr("Only glTF can hold them"));
    }

    [[nodiscard]] bool formatIs(const char* start) const {
        return QByteArrayView(exportFormats.at(format_->currentIndex())).startsWith(start);
    }

    [[nodiscard]] ExportOptions presetOptions() const {
        return preset_->currentIndex() == 0 ? ExportOptions()
                                            : optionsFor(static_cast<ExportPreset>(preset_->currentIndex() - 1));
    }

    void takePreset() {
        const ExportOptions options = presetOptions();
        if (preset_->currentIndex() > 0 && !formatIs("gl")) {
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
        if (!formatIs("gl") || fieldsOf(request().options) != fieldsOf(presetOptions())) {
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

QString describeSize(const Document& document, const ExportRequest& request, Progress& progress) {
    const ExportContent content = request.contentOf(document);
    if ((content.nodes & document.scene().objects()).empty()) {
        return Text::tr("There are no objects to export.");
    }
    const Scene scene = croppedScene(document.scene(), content.faces, progress);
    const auto inWords = [](std::size_t bytes) {
        return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    };
    if (request.files == ExportRequest::One) {
        const QString name = "export." + request.format;
        return Text::tr("Size: %1").arg(inWords(exportSize(scene, content.nodes, name, request.options, progress)));
    }
    const ExportPlan plan = request.planFor(document, {});
    const QString size = inWords(exportSize(scene, plan, request.options, progress));
    return plan.paths.size() == 1 ? Text::tr("Size: %1, in one file").arg(size)
                                  : Text::tr("Size: %1, in %2 files").arg(size, formatCount(plan.paths.size()));
}

} // namespace

ExportContent ExportRequest::contentOf(const Document& document) const {
    if (scope == Selection) {
        return {document.selection() | document.faces().objects(), document.faces()};
    }
    return {scope == Shown ? document.scene().shown() : document.scene().nodes(), {}};
}

ExportPlan ExportRequest::planFor(const Document& document, const QString& folder) const {
    const NodeSet nodes = contentOf(document).nodes;
    const NodeSet groups =
        files == PerGroup ? groupsForFiles(document.scene(), nodes, document.selection()) : NodeSet();
    return planExportEach(document.scene(), nodes, folder, format, options.inputs, groups);
}

std::optional<ExportRequest> askToExport(QWidget& window, const Document& document) {
    ExportDialog dialog(window, document);
    Forecast size(dialog, 1, [&]() -> Forecast::Work {
        return [copy = std::make_shared<const Document>(document), request = dialog.request()](Progress& progress) {
            return Forecast::Outcome{describeSize(*copy, request, progress)};
        };
    });
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    dialog.remember();
    return dialog.request();
}

} // namespace lariat
