#include "app/editor/looks.h"
#include "app/editor/pictures.h"
#include "app/features/pictures/picture_dialog.h"
#include "app/features/workspace.h"

namespace lariat {
namespace {

void askAndSavePicture(Workspace& window) {
    Editor& editor = window.editor();
    const std::optional<Look> look = askForPicture(window, lookOf(editor, 1));
    const FileChooser chooser(window, "export", Text::tr("Save a Picture"));
    const QString path = look ? chooser.output(window.files().title(), Text::tr("PNG pictures"), {"png"}) : QString();
    if (!path.isEmpty()) {
        savePicture(editor, window.files(), path, *look, measurementPainter(editor.viewState(), look->view));
    }
}

} // namespace

void Features::pictures(Workspace& window) {
    window.menu("export")
        .add("save-picture", tr("Sa&ve a Picture…"), "F12", tr("Write the view as a PNG file, at any size"))
        .when([&] { return window.viewport().canvas() != nullptr; })
        .does([&] { askAndSavePicture(window); });
}

} // namespace lariat
