#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/states.h"
#include "core/operations/transforms.h"

namespace lariat {
namespace {

bool anyLocked(const Scene& scene) {
    return std::ranges::any_of(scene.nodes() - scene.selectable(),
                               [&](NodeId id) { return (scene.flags(id) & lockedFlag) != 0; });
}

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

Menu Menus::object(MainWindow& window) {
    Editor& editor = window.editor();
    Menu menu(editor, tr("&Object"));
    const auto takes = [&](GizmoTool gizmo, Command& command) {
        command.checkedWhen([&editor, gizmo] { return editor.settings().gizmo == gizmo; }).does([&editor, gizmo] {
            takeTool(editor, gizmo);
        });
    };
    takes(GizmoTool::Move, menu.add("move", tr("&Move"), "W", tr("Move the selection with a gizmo")));
    takes(GizmoTool::Rotate, menu.add("rotate", tr("&Rotate"), "E", tr("Rotate the selection with a gizmo")));
    takes(GizmoTool::Scale, menu.add("scale", tr("&Scale"), "R", tr("Scale the selection with a gizmo")));

    menu.submenu(tr("By a Numb&er"));
    menu.addAsking(window, op::Move(), "Shift+W", "move-by");
    menu.addAsking(window, op::Rotate(), "Shift+E", "rotate-by");
    menu.addAsking(window, op::Scale(), "Shift+R", "scale-by");

    menu.separator();
    menu.add("local-axes", tr("&Local Axes"), "T", tr("Use the object's own axes, not the world's"))
        .toggles(&Settings::localAxes);
    menu.add("own-origins", tr("Ab&out Each Pivot"), "Y",
             tr("Rotate and scale about each pivot, not the selection's centre"))
        .toggles(&Settings::ownOrigins);
    menu.add("snap", tr("S&nap"), "N", tr("Snap to round steps. Ctrl does the opposite during a drag"))
        .toggles(&Settings::snap);

    menu.separator();
    addPlacing(menu, window);

    menu.separator();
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
    menu.add(op::UnlockAll(), "Alt+K").when([&] { return anyLocked(editor.scene()); });
    return menu;
}

} // namespace lariat
