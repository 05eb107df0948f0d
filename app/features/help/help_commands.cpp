#include "app/features/help/command_list.h"
#include "app/features/help/key_chooser.h"
#include "app/features/workspace.h"

#include <QMessageBox>
#include <QTreeWidget>

namespace lariat {
namespace {

/// A search field over all commands. Enter runs the one that is marked.
void showPalette(const Commands& commands, QWidget& window) {
    auto* list = new CommandList(window, Text::tr("Find a command"), Qt::Popup);
    for (const Commands::Entry& entry : commands.entries()) {
        list->addRow(entry)->setDisabled(!entry.action->isEnabled());
    }
    list->enableChoosing([&commands, list](int row) {
        list->close();
        QMetaObject::invokeMethod(commands.entries().at(row).action, &QAction::trigger, Qt::QueuedConnection);
    });
    list->present({560, 380});
}

/// What the mouse does, and every command that has a key.
void showShortcuts(const Commands& commands, QWidget& window) {
    auto* list = new CommandList(window, Text::tr("Mouse and keys"), Qt::Dialog);
    const std::initializer_list<std::pair<QString, QString>> inViewport{
        {Text::tr("Select; again for what is behind"), Text::tr("Click")},
        {Text::tr("Select a region"), Text::tr("Drag")},
        {Text::tr("Add to the selection"), Text::tr("Shift")},
        {Text::tr("Remove from it, or toggle a click"), Text::tr("Ctrl")},
        {Text::tr("Intersect with it"), Text::tr("Ctrl+Shift")},
        {Text::tr("Cancel a drag"), Text::tr("Esc")},
        {Text::tr("Orbit; with Shift, pan"), Text::tr("Right, middle or Alt drag; arrows")},
        {Text::tr("Zoom toward the cursor"), Text::tr("Wheel")},
        {Text::tr("Pan, and zoom, on a touchpad"), Text::tr("Two fingers; pinch")},
        {Text::tr("Snap a moved pivot to geometry"), Text::tr("Shift, while dragging the gizmo")},
        {Text::tr("List the objects under the cursor"), Text::tr("Right click")}};
    for (const auto& [name, keys] : inViewport) {
        list->addRow(name, Text::tr("3D view"), keys);
    }
    const std::initializer_list<std::pair<QString, QString>> inOutliner{
        {Text::tr("Select the next row, or a range"), Text::tr("Up, Down; with Shift")},
        {Text::tr("Go to a row, and toggle it"), Text::tr("Ctrl+Up, Ctrl+Down; Ctrl+Space")},
        {Text::tr("Fold or unfold; with Shift, all within"), Text::tr("Left, Right")},
        {Text::tr("Hide or show the row"), Text::tr("Comma")},
        {Text::tr("Lock or unlock the row"), Text::tr("Full stop")}};
    for (const auto& [name, keys] : inOutliner) {
        list->addRow(name, Text::tr("Outliner"), keys);
    }
    list->addRow(Text::tr("Cancel the running job"), Text::tr("Status bar"),
                 QKeySequence("Ctrl+.").toString(QKeySequence::NativeText));
    for (const Commands::Entry& entry : commands.entries()) {
        if (!entry.action->shortcut().isEmpty()) {
            list->addRow(entry);
        }
    }
    list->present({680, 540});
}

} // namespace

void Features::help(Workspace& window) {
    Menu& menu = window.menu("help");
    menu.add("search", tr("&Find a Command…"), "Ctrl+K; Ctrl+Shift+P", tr("Search all commands by name")).does([&] {
        showPalette(window.commands(), window);
    });
    menu.add("shortcuts", tr("&Mouse and Keys"), "F1", tr("List all shortcuts")).does([&] {
        showShortcuts(window.commands(), window);
    });
    menu.add("change-keys", tr("&Change Keys…"), {}, tr("Give any command a shortcut of your own")).does([&] {
        showKeyChooser(window);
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
