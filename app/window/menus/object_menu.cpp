#include "app/window/menus/menus.h"
#include "core/edit/states.h"
#include "core/operations/arranging.h"
#include "core/operations/placing.h"

namespace lariat {
namespace {

bool anyLocked(const Scene& scene) {
    return std::ranges::any_of(scene.nodes() - scene.selectable(),
                               [&](NodeId id) { return (scene.flags(id) & lockedFlag) != 0; });
}

/// `roomsOf` the scene, worked out again only when the tree has changed.
std::function<NodeSet()> keptRooms(Editor& editor) {
    const auto kept = std::make_shared<std::optional<NodeSet>>();
    QObject::connect(&editor, &Editor::changed, &editor, [kept](const Changes& changes) {
        if (changes.tree) {
            kept->reset();
        }
    });
    return [kept, &editor] { return *kept ? **kept : kept->emplace(roomsOf(editor.scene())); };
}

} // namespace

Menu Menus::object(Editor& editor, QWidget& window) {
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
    menu.add("own-origins", tr("About Each &Origin"), "Y",
             tr("Rotate and scale about each origin, not the selection's centre"))
        .toggles(&Settings::ownOrigins);
    menu.add("snap", tr("S&nap"), "N", tr("Snap to round steps. Ctrl does the opposite during a drag"))
        .toggles(&Settings::snap);

    menu.separator();
    menu.add(op::Drop(), "G");
    menu.add(op::Centre(), "Shift+G");
    menu.add("pivot-centre", tr("&Pivot to the Centre"), {}, tr("Put each origin at its object's centre"))
        .performs(op::SetPivot{Pivot::Centre});
    menu.add("pivot-bottom", tr("Pivot to the &Bottom Centre"), {}, tr("Put each origin under its object"))
        .performs(op::SetPivot{Pivot::BottomCentre});
    menu.add(op::ApplyTransform());

    menu.separator();
    menu.add(op::Hide(), "H");
    menu.add(op::Isolate(), "Shift+H");
    menu.add(op::ShowAll(), "Alt+H").when([&] { return editor.scene().shown() != editor.scene().nodes(); });
    const auto rooms = keptRooms(editor);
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
