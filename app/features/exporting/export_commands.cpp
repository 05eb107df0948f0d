#include "app/editor/outputs.h"
#include "app/features/exporting/export_dialog.h"
#include "app/features/workspace.h"
#include "app/ui/file_dialogs.h"
#include "core/scene/hierarchy.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// The name of the one selected group or object if `ofSelection`, and the document's otherwise. It is never that of
/// a model's file, which could not be written.
QString exportName(Workspace& window, bool ofSelection, const QString& extension) {
    const std::vector<NodeId> nodes =
        ofSelection ? topmost(window.editor().scene(), window.editor().selection()) : std::vector<NodeId>();
    constexpr qsizetype mostBytes = 120;
    const QString name =
        nodes.size() == 1 ? safeFileName(QString::fromStdString(window.editor().scene().name(nodes.front())), mostBytes)
                          : window.files().title();
    const bool taken = std::ranges::any_of(sourcePaths(window.editor().scene().data()), [&](const QString& path) {
        return QFileInfo(path).fileName().compare(name + '.' + extension, Qt::CaseInsensitive) == 0;
    });
    return taken ? Text::tr("%1 export").arg(name) : name;
}

void askAndExport(Workspace& window) {
    std::optional<ExportStep> step = askToExport(window, window.editor().document());
    if (!step) {
        return;
    }
    if (step->each) {
        step->file = FileChooser(window, "export", Text::tr("Export Into")).folder();
    } else {
        const QString extension = exportFormats()[*std::exchange(step->format, std::nullopt)].extension;
        step->file =
            FileChooser(window, "export", Text::tr("Export"))
                .output(exportName(window, step->scope == Scope::Selection, extension),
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
        .when(anyNodes(window.editor()))
        .doesInTurn([&] { askAndExport(window); });
}

} // namespace lariat
