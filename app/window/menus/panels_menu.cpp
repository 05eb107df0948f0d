#include "app/window/main_window.h"
#include "app/window/menus/menus.h"

#include <QDockWidget>

namespace lariat {

Menu Menus::panels(MainWindow& window) {
    Menu menu(window.editor(), tr("&Window"));
    for (const QDockWidget* dock : window.docks().all()) {
        menu.add("show-" + dock->objectName(), dock->windowTitle(), window.docks().keysOf(dock), tr("Go to this panel"))
            .does([&window, dock] { window.docks().show(dock->objectName()); });
    }
    menu.add("show-viewport", tr("3D View"), "Alt+0", tr("Go to the 3D view, where the arrow keys orbit")).does([&] {
        window.viewport().setFocus();
    });

    menu.separator();
    menu.add("reset-layout", tr("&Reset the Layout"), {}, tr("Put the panels back where they began")).does([&] {
        window.resetLayout();
    });
    menu.add("new-window", tr("&New Window"), "Ctrl+Shift+N", tr("Open another, empty window")).does([&] {
        window.launchBeside();
    });
    return menu;
}

} // namespace lariat
