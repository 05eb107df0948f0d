#include "app/features/arrange/arranging_dialogs.h"
#include "app/features/arrange/clipboard.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/arrays.h"
#include "core/operations/naming.h"
#include "core/operations/structure.h"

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
    menu.add("repeat", tr("Repe&at"), "Ctrl+Shift+D",
             tr("Do the last move again, or the last duplicate with the moves since"))
        .when([&] { return !editor.selection().empty() && !RepeatStep::after(history).operations.empty(); })
        .doesInTurn([&] { editor.take(RepeatStep::after(history)); });

    menu.separator();
    menu.add("cut", tr("Cu&t"), "Ctrl+X", tr("Move the selection to the clipboard")).when(selected).doesInTurn([&] {
        cutSelection(editor);
    });
    menu.add("copy", tr("&Copy"), "Ctrl+C", tr("Copy the selection, for this window or another"))
        .when(selected)
        .doesInTurn([&] { copySelection(editor); });
    menu.add("paste", tr("&Paste"), "Ctrl+V", tr("Add what was copied, where it stood")).does([&] { paste(editor); });
    menu.add(op::Duplicate(), "Ctrl+D");
    menu.addEdit(window, op::Delete(), "Del");
    menu.addEdit(window, op::Keep(), "Shift+Del");

    menu.submenu(tr("Numbered C&opies"));
    menu.add(op::CopiesInRow()).doesInTurn([&] { askForCopies(window, editor, Array::Row); });
    menu.add(op::CopiesInGrid()).doesInTurn([&] { askForCopies(window, editor, Array::Grid); });
    menu.add(op::CopiesInCircle()).doesInTurn([&] { askForCopies(window, editor, Array::Circle); });

    menu.separator();
    menu.add(op::Group(), "Ctrl+G");
    menu.add(op::Ungroup(), "Ctrl+Shift+G").when([&] {
        return !(editor.selection() - editor.scene().objects()).empty();
    });
    menu.add("rename", tr("Rena&me"), "F2", tr("Rename in the outliner"))
        .when([&] { return !editor.selection().empty() || window.docks().outliner().view().hasFocus(); })
        .doesInTurn([&] {
            window.docks().show("outliner");
            window.docks().outliner().view().rename();
        });
    menu.add(op::RenameEach(), "Shift+F2").doesInTurn([&] { askToRenameEach(window, editor); });
    return menu;
}

} // namespace lariat
