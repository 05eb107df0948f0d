#include "app/features/workspace.h"

#include <QApplication>

namespace lariat {
namespace {

// QApplication::closeAllWindows stops at the first that has to save.
void closeAllWindows() {
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (qobject_cast<Workspace*>(each) != nullptr) {
            QMetaObject::invokeMethod(each, &QWidget::close, Qt::QueuedConnection);
        }
    }
}

} // namespace

void Features::files(Workspace& window) {
    Files& files = window.files();
    FileDialogs& ask = window.fileDialogs();

    Menu& open = window.menu("open");
    open.add("new", tr("&New"), "Ctrl+N", tr("Start an empty scene")).does([&] {
        ask.afterSaving(tr("New"), [&] { files.startNew(); });
    });
    open.add("open", tr("&Open…"), "Ctrl+O", tr("Open a document or models in place of this scene")).does([&] {
        ask.open();
    });
    open.add("open-sample", tr("Open the Sam&ple"), {}, tr("Open the pumping station that comes with Lariat"))
        .does([&] { ask.afterSaving(tr("Open the Sample"), [&] { files.openSample(); }); });

    open.separator();
    open.add("import", tr("&Import…"), "Ctrl+Shift+O", tr("Add models to this scene")).does([&] { ask.import(false); });
    open.add("import-as", tr("Import &with Options…"), {},
             tr("Add models with another unit, up axis, reader or mesh quality"))
        .does([&] { ask.import(true); });
    open.add("correct", tr("&Read Again with Options…"), "Ctrl+U",
             tr("Correct the unit, up axis or quality of the last models, until the first edit"))
        .when([&] { return window.imports().canReread(); })
        .does([&] { ask.correct(); });

    Menu& save = window.menu("save");
    save.add("save", tr("&Save"), "Ctrl+S", tr("Save the scene as a Lariat document")).does([&] { ask.save(); });
    save.add("save-as", tr("Save &As…"), "Ctrl+Shift+S", tr("Save the scene under another name")).does([&] {
        ask.saveAs();
    });

    Menu& close = window.menu("close");
    close.add("close-window", tr("&Close Window"), "Ctrl+W", tr("Close this window")).does([&] { window.close(); });
    close.add("quit", tr("&Quit"), "Ctrl+Q", tr("Close all windows")).does(closeAllWindows);
}

} // namespace lariat
