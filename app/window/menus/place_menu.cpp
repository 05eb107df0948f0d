#include "app/features/select/nearby_bar.h"
#include "app/ui/form_dialog.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/selection.h"
#include "core/query/query.h"

namespace lariat {
namespace {

bool isQuery(const QString& text) {
    try {
        std::ignore = Query::parse(text);
        return true;
    } catch (const QueryError&) {
        return false;
    }
}

} // namespace

void Menus::addSelectingByPlace(Menu& menu, MainWindow& window) {
    Editor& editor = window.editor();
    const auto selects = [&](const QString& label, const QString& query, Command& command) {
        command.when(anyObjectSelected(editor)).doesInTurn([=, &editor] {
            editor.take(OperationStep{op::Select{query}}, label);
        });
    };
    menu.submenu(tr("By &Where It Is"));
    selects(tr("Select touching"), "touching selected",
            menu.add("select-touching", tr("&Touching"), "Shift+T", tr("Select what touches the selection")));
    selects(tr("Grow the selection"), "selected or touching selected",
            menu.add("select-grow", tr("&Grow by One Contact"), "Alt+T", tr("Add what touches the selection")));
    menu.add("select-within", tr("&Within a Distance…"), "Shift+N", tr("Select what is near the selection"))
        .when(anyObjectSelected(editor))
        .does([bar = new NearbyBar(editor, &window.viewport())] { bar->open(); });
    selects(tr("Select connected"), "connected to selected",
            menu.add("select-connected", tr("&Connected"), "Shift+L",
                     tr("Add all that a chain of touching objects leads to")));
    menu.add("select-connected-through", tr("Connected T&hrough…"), "Ctrl+Shift+L",
             tr("Add what is connected by objects that match a query, such as a run of pipe"))
        .when(anyObjectSelected(editor))
        .doesInTurn([&, last = std::make_shared<QString>()] {
            FormDialog dialog(window, tr("Connected Through"), tr("Select"));
            dialog.note(tr("Only the objects that match the query pass the connection on, and only they are added."));
            const auto through =
                dialog.text(tr("Query"), *last, isQuery, tr("Type a query, such as class = IfcPipe*."));
            if (dialog.exec() == QDialog::Accepted) {
                *last = through();
                editor.take(OperationStep{op::Select{"connected to selected through (" + *last + ')'}},
                            tr("Select connected"));
            }
        });
    selects(tr("Select inside"), "inside selected",
            menu.add("select-inside", tr("&Inside"), "Shift+I",
                     tr("Select what has its centre in a selected solid, such as a room")));
    menu.add(op::SelectDuplicates()).when(anyObjects(editor));
}

} // namespace lariat
