#include "app/editor/looks.h"
#include "app/editor/pictures.h"
#include "app/features/pictures/picture_dialog.h"
#include "app/view/canvas.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"

#include <QApplication>

namespace lariat {
namespace {

// QApplication::closeAllWindows stops at the first that has to save.
void closeAllWindows() {
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (qobject_cast<MainWindow*>(each) != nullptr) {
            QMetaObject::invokeMethod(each, &QWidget::close, Qt::QueuedConnection);
        }
    }
}

void askAndSavePicture(MainWindow& window) {
    Editor& editor = window.editor();
    const std::optional<Look> look = askForPicture(window, lookOf(editor, 1));
    if (const QString path = look ? window.fileDialogs().pictureTarget() : QString(); !path.isEmpty()) {
        savePicture(editor, window.files(), path, *look, measurementPainter(editor.viewState(), look->view));
    }
}

} // namespace

Menu Menus::file(MainWindow& window) {
    Files& files = window.files();
    FileDialogs& ask = window.fileDialogs();
    Canvas* canvas = window.viewport().canvas();
    Menu menu(window.editor(), tr("&File"));
    menu.add("new", tr("&New"), "Ctrl+N", tr("Start an empty scene")).does([&] {
        ask.afterSaving(tr("New"), [&] { files.startNew(); });
    });
    menu.add("open", tr("&Open…"), "Ctrl+O", tr("Open a document or models in place of this scene")).does([&] {
        ask.open();
    });
    menu.add("open-sample", tr("Open the Sam&ple"), {}, tr("Open the pumping station that comes with Lariat"))
        .does([&] { ask.afterSaving(tr("Open the Sample"), [&] { files.openSample(); }); });

    menu.separator();
    menu.add("import", tr("&Import…"), "Ctrl+Shift+O", tr("Add models to this scene")).does([&] { ask.import(false); });
    menu.add("import-as", tr("Import &with Options…"), {},
             tr("Add models with another unit, up axis, reader or mesh quality"))
        .does([&] { ask.import(true); });
    menu.add("correct", tr("&Read Again with Options…"), "Ctrl+U",
             tr("Correct the unit, up axis or quality of the last models, until the first edit"))
        .when([&] { return window.imports().canReread(); })
        .does([&] { ask.correct(); });
    addRevisions(menu, window);

    menu.separator();
    menu.add("save", tr("&Save"), "Ctrl+S", tr("Save the scene as a Lariat document")).does([&] { ask.save(); });
    menu.add("save-as", tr("Save &As…"), "Ctrl+Shift+S", tr("Save the scene under another name")).does([&] {
        ask.saveAs();
    });

    menu.separator();
    menu.add("export", tr("&Export…"), "Ctrl+E", tr("Write the selection or the scene as glTF, OBJ, STL or PLY"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&] { ask.exportScene(); });
    menu.add("save-picture", tr("Sa&ve a Picture…"), "F12", tr("Write the view as a PNG file, at any size"))
        .when([canvas] { return canvas != nullptr; })
        .does([&] { askAndSavePicture(window); });

    menu.separator();
    menu.add("run-recipe", tr("R&un a Recipe…"), "Ctrl+R", tr("Take the steps of a recipe on this scene, as one step"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&] { ask.runRecipe(); });
    menu.add("save-recipe", tr("Save the &History as a Recipe…"), {},
             tr("Write down the steps so far, to take them again on other files"))
        .when([&history = window.editor().history()] { return history.done() > 0 || !history.firstOutputs().empty(); })
        .doesInTurn([&] { ask.saveRecipe(); });

    menu.separator();
    menu.add("close-window", tr("&Close Window"), "Ctrl+W", tr("Close this window")).does([&] { window.close(); });
    menu.add("quit", tr("&Quit"), "Ctrl+Q", tr("Close all windows")).does(closeAllWindows);
    return menu;
}

} // namespace lariat
