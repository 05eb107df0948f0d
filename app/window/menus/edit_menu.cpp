#include "app/editor/clipboard.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/edit/structure.h"

namespace lariat {

Menu Menus::edit(MainWindow& window) {
    Editor& editor = window.editor();
    const History& history = editor.history();
    const auto selected = anySelected(editor);
    Menu menu(editor, tr("&Edit"));
    menu.add("undo", tr("&Undo"), "Ctrl+Z", tr("Take back the last step"))
        .naming([&] { return history.done() > 0 ? history[history.done() - 1].label : QString(); })
        .when([&] { return history.done() > 0; })
        .doesInTurn([&] { editor.undo(); });
    menu.add("redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", tr("Do the step again"))
        .naming([&] { return history.done() < history.size() ? history[history.done()].label : QString(); })
        .when([&] { return history.done() < history.size(); })
        .doesInTurn([&] { editor.redo(); });

    menu.separator();
    menu.add("cut", tr("Cu&t"), "Ctrl+X", tr("Move the selection to the clipboard")).when(selected).doesInTurn([&] {
        cutSelection(editor);
    });
    menu.add("copy", tr("&Copy"), "Ctrl+C", tr("Copy the selection, for this window or another"))
        .when(selected)
        .doesInTurn([&] { copySelection(editor); });
    menu.add("paste", tr("&Paste"), "Ctrl+V", tr("Add what was copied, where it stood")).does([&] { paste(editor); });
    menu.add("duplicate", tr("Dup&licate"), "Ctrl+D", tr("Copy the selection in place, sharing its meshes"))
        .when(selected)
        .performs(duplicateNodes);
    menu.add("delete", tr("&Delete"), "Del", tr("Delete the selection")).when(selected).performs(removeNodes);

    menu.separator();
    menu.add("group", tr("&Group"), "Ctrl+G", tr("Put the selection in a new group"))
        .when(selected)
        .performs(groupNodes);
    menu.add("ungroup", tr("U&ngroup"), "Ctrl+Shift+G", tr("Replace the selected groups with what is in them"))
        .when([&] { return !(editor.selection() - editor.scene().objects()).empty(); })
        .performs(ungroupNodes);
    menu.add("rename", tr("Rena&me"), "F2", tr("Rename in the outliner"))
        .when([&] { return !editor.selection().empty() || window.docks().outliner().view().hasFocus(); })
        .does([&] {
            window.docks().show("outliner");
            window.docks().outliner().view().rename();
        });
    return menu;
}

} // namespace lariat
