#include "app/dialogs/transform_dialogs.h"
#include "app/window/menus/menus.h"
#include "core/edit/states.h"
#include "core/edit/transforms.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

Editor::Operation setting(NodeFlags flag) {
    return [flag](const Scene& scene, const NodeSet& nodes) { return setFlag(scene, nodes, flag); };
}

Editor::Operation clearingEverywhere(NodeFlags flag) {
    return [flag](const Scene& scene, const NodeSet&) { return clearFlag(scene, scene.nodes(), flag); };
}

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

/// Applies `change`, if any, about the selection's centre.
void transformBy(Editor& editor, const QString& label, const std::optional<Affine>& change) {
    if (change) {
        editor.perform([label, by = *change](const Scene& scene, const NodeSet& nodes) {
            const Box bounds = tightBounds(scene, nodes);
            const Affine about = Affine::translate(by.translation) *
                                 Affine::about(bounds.empty() ? Vec3(0.0) : bounds.centre(), by.linear);
            return transformNodes(scene, nodes, [&](NodeId) { return about; }, label);
        });
    }
}

} // namespace

Menu Menus::object(Editor& editor, QWidget& window) {
    const auto selected = anySelected(editor);
    const auto pivotAt = [&editor](Pivot pivot) {
        return [&editor, pivot] {
            editor.performLong(tr("Setting pivots"),
                               [pivot](const SceneIndex& index, const NodeSet& nodes, Progress& progress) {
                                   return setPivot(index.scene(), nodes, pivot, progress);
                               });
        };
    };
    Menu menu(editor, tr("&Object"));
    menu.add("move", tr("&Move"), "W", tr("Move the selection with a gizmo")).sets(&Settings::gizmo, GizmoTool::Move);
    menu.add("rotate", tr("&Rotate"), "E", tr("Rotate the selection with a gizmo"))
        .sets(&Settings::gizmo, GizmoTool::Rotate);
    menu.add("scale", tr("&Scale"), "R", tr("Scale the selection with a gizmo"))
        .sets(&Settings::gizmo, GizmoTool::Scale);

    menu.submenu(tr("By a Numb&er"));
    menu.add("move-by", tr("&Move By…"), "Shift+W", tr("Move the selection by a typed distance"))
        .when(selected)
        .doesInTurn([&] { transformBy(editor, tr("Move"), TransformDialogs::move(window)); });
    menu.add("rotate-by", tr("&Rotate By…"), "Shift+E", tr("Rotate the selection by a typed angle"))
        .when(selected)
        .doesInTurn([&] { transformBy(editor, tr("Rotate"), TransformDialogs::rotate(window)); });
    menu.add("scale-by", tr("&Scale By…"), "Shift+R", tr("Scale or mirror the selection by a typed factor"))
        .when(selected)
        .doesInTurn([&] { transformBy(editor, tr("Scale"), TransformDialogs::scale(window)); });

    menu.separator();
    menu.add("local-axes", tr("&Local Axes"), "T", tr("Use the object's own axes, not the world's"))
        .toggles(&Settings::localAxes);
    menu.add("own-origins", tr("About Each &Origin"), "Y",
             tr("Rotate and scale about each origin, not the selection's centre"))
        .toggles(&Settings::ownOrigins);
    menu.add("snap", tr("S&nap"), "N", tr("Snap to round steps. Ctrl does the opposite during a drag"))
        .toggles(&Settings::snap);

    menu.separator();
    menu.add("drop", tr("&Drop to Ground"), "G", tr("Lower or raise the selection until it stands on the ground"))
        .when(selected)
        .performs(dropToGround);
    menu.add("centre", tr("&Centre on the Origin"), "Shift+G", tr("Move the selection's centre to the world's origin"))
        .when(selected)
        .performs(centreOnOrigin);
    menu.add("pivot-centre", tr("&Pivot to the Centre"), {}, tr("Put each origin at its object's centre"))
        .when(selected)
        .doesInTurn(pivotAt(Pivot::Centre));
    menu.add("pivot-bottom", tr("Pivot to the &Bottom Centre"), {}, tr("Put each origin under its object"))
        .when(selected)
        .doesInTurn(pivotAt(Pivot::BottomCentre));
    menu.add("apply-transform", tr("&Apply the Transform"), {}, tr("Bake position, rotation and scale into the meshes"))
        .when(selected)
        .doesInTurn([&] {
            editor.performLong(tr("Applying transforms"),
                               [](const SceneIndex& index, const NodeSet& nodes, Progress& progress) {
                                   return applyTransforms(index.scene(), nodes, progress);
                               });
        });

    menu.separator();
    menu.add("hide", tr("&Hide"), "H", tr("Hide the selection")).when(selected).performs(setting(hiddenFlag));
    menu.add("isolate", tr("&Isolate"), "Shift+H", tr("Hide all but the selection")).when(selected).performs(isolate);
    menu.add("show-all", tr("Sho&w All"), "Alt+H", tr("Show all that is hidden"))
        .when([&] { return editor.scene().shown() != editor.scene().nodes(); })
        .performs(clearingEverywhere(hiddenFlag));
    const auto rooms = keptRooms(editor);
    menu.add("rooms", tr("Show Rooms (Spaces)"), "Alt+R", tr("Show or hide the spaces of an IFC building"))
        .when([rooms] { return !rooms().empty(); })
        .checkedWhen([rooms, &editor] { return !(rooms() & editor.scene().shown()).empty(); })
        .performs([](const Scene& scene, const NodeSet&) { return toggleRooms(scene); });
    menu.add("lock", tr("Loc&k"), "K", tr("Keep the selection in view, but out of reach"))
        .when(selected)
        .performs(setting(lockedFlag));
    menu.add("unlock-all", tr("&Unlock All"), "Alt+K", tr("Unlock all that is locked"))
        .when([&] { return anyLocked(editor.scene()); })
        .performs(clearingEverywhere(lockedFlag));
    return menu;
}

} // namespace lariat
