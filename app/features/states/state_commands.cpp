#include "app/features/workspace.h"
#include "core/operations/states.h"

namespace lariat {
namespace {

/// What `ask` says of the scene, worked out again only when the tree has changed.
template <class Answer>
std::function<Answer()> keptOfTree(Editor& editor, Answer (*ask)(const Scene&)) {
    const auto kept = std::make_shared<std::optional<Answer>>();
    QObject::connect(&editor, &Editor::changed, &editor, [kept](const Changes& changes) {
        if (changes.tree) {
            kept->reset();
        }
    });
    return [kept, ask, &editor] { return *kept ? **kept : kept->emplace(ask(editor.scene())); };
}

} // namespace

void Features::states(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("states");
    menu.add(op::Hide(), "H");
    menu.add(op::Isolate(), "Shift+H");
    menu.add(op::EndIsolation(), "Alt+I").when(keptOfTree<bool>(editor, isIsolating));
    menu.add(op::ShowAll(), "Alt+H").when([&] { return editor.scene().shown() != editor.scene().nodes(); });
    const auto rooms = keptOfTree<NodeSet>(editor, roomsOf);
    const auto roomsShown = [rooms, &editor] { return !(rooms() & editor.scene().shown()).empty(); };
    menu.add(op::Rooms(), "Alt+R")
        .when([rooms] { return !rooms().empty(); })
        .checkedWhen(roomsShown)
        .doesInTurn([roomsShown, &editor] { editor.perform(op::Rooms{!roomsShown()}); });
    menu.add(op::Lock(), "K");
    menu.add(op::UnlockAll(), "Alt+K").when([&] { return !editor.scene().locked().empty(); });
}

} // namespace lariat
