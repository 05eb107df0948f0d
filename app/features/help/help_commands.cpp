#include "app/features/help/command_list.h"
#include "app/features/workspace.h"

#include <QMessageBox>

namespace lariat {

void Features::help(Workspace& window) {
    Menu& menu = window.menu("help");
    menu.add("search", tr("&Find a Command…"), "Ctrl+K; Ctrl+Shift+P", tr("Search all commands by name")).does([&] {
        showPalette(window.commands(), window);
    });
    menu.add("shortcuts", tr("&Mouse and Keys"), "F1", tr("List all shortcuts")).does([&] {
        showShortcuts(window.commands(), window);
    });

    menu.separator();
    menu.add("about", tr("&About Lariat"), {}, tr("Show the version and the licence")).does([&] {
        QMessageBox::about(&window, tr("About Lariat"),
                           tr("Lariat %1\n\nA 3D scene editor for picking parts out of large models.\n"
                              "Free software under the MIT licence.")
                               .arg(QCoreApplication::applicationVersion()));
    });
}

} // namespace lariat
