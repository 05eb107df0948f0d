#include "app/features/building/kit_panel.h"
#include "app/features/workspace.h"
#include "core/operations/addresses.h"
#include "core/operations/markers.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// The first selected one, or else the first of the scene. `none` if there is none.
NodeId cameraToLookThrough(const Editor& editor) {
    const Scene& scene = editor.scene();
    for (const NodeSet& among : {scene.markers() & editor.selection(), scene.markers()}) {
        for (const NodeId id : among) {
            if (scene.components(id).camera) {
                return id;
            }
        }
    }
    return none;
}

/// Above the scene, where it is out of the way, and shining aslant.
op::Add sunOver(const Scene& scene) {
    const Box box = bulkBounds(scene);
    const Vec3 at = box.empty() ? Vec3(0, 3, 0) : Vec3(box.centre().x, box.max.y + box.diagonal() / 10, box.centre().z);
    return {op::Add::Sun, at, {35, 30, 0}};
}

} // namespace

void Features::building(Workspace& window) {
    Editor& editor = window.editor();
    KitPanel& kit = window.add(new KitPanel(editor));
    const auto askOnce = [&, asked = std::make_shared<QStringList>()](QStringList folders) {
        const std::optional<Step> held = editor.inHand();
        const auto* const piece = held ? held->as<PieceStep>() : nullptr;
        folders.removeIf([&](const QString& folder) { return asked->contains(folder); });
        if (piece == nullptr || folders.empty()) {
            return;
        }
        *asked += folders;
        if (window.imports().mayReadFrom(QFileInfo(piece->piece).fileName(), folders)) {
            editor.allowPieceFolders(folders);
            editor.takeInHand(*held);
        }
    };
    QObject::connect(&editor, &Editor::pieceFoldersWanted, &kit, askOnce, Qt::QueuedConnection);
    Menu& menu = window.menu("add");
    const auto byClick = [&](op::Add::Kind kind, Command& command) {
        command.does([&editor, kind] { editor.takeInHand(OperationStep{op::Add{kind}}); });
    };
    byClick(op::Add::Cube, menu.add("add-box", tr("&Box"), {}, tr("Add a box of a metre, where you click")));
    byClick(op::Add::Empty,
            menu.add("empty", tr("&Empty"), {},
                     tr("Add a point with a name and properties, such as a spawn point, where you click")));
    byClick(op::Add::PointLight,
            menu.add("light", tr("&Light"), {}, tr("Add a light that shines all ways, where you click")));
    byClick(op::Add::SpotLight,
            menu.add("spot", tr("S&pot Light"), {}, tr("Add a light that shines down in a cone, where you click")));
    menu.add("sun", tr("&Sun"), {}, tr("Add a light that is the same everywhere")).doesInTurn([&] {
        editor.perform(sunOver(editor.scene()));
    });
    menu.add("camera", tr("&Camera"), {}, tr("Add a camera that sees what you see now")).doesInTurn([&] {
        const Camera& view = editor.viewState().camera();
        editor.perform(op::Add{op::Add::Viewer, view.eye, eulerAngles(view.axes())});
    });

    menu.separator();
    menu.add("kit", tr("From a &Kit…"), "Ctrl+B", tr("Place the models of a folder, or of the scene, by clicking"))
        .does([&] { kit.present(); });
    menu.add("place-copies", tr("C&opies of the Selected Thing"), {},
             tr("Place copies of one object or group by clicking"))
        .when(anySelected(editor))
        .doesInTurn([&] {
            const std::vector<NodeId> tops =
                topmost(editor.scene(), withCompleteGroups(editor.scene(), editor.selection()));
            if (tops.size() > 1) {
                throw Error(tr("Select one object or group. To place several things together, group them first."));
            }
            editor.takeInHand(PieceStep{.piece = Addresses(editor.scene()).of(tops.front())});
        });
    menu.add("replace-selection", tr("&Replace the Selection…"), {},
             tr("Put a piece of the kit in the place of each selected thing"))
        .when(anySelected(editor))
        .does([&] {
            kit.present();
            Q_EMIT editor.message({Message::Note, tr("Choose a piece in the kit, and press Replace the Selection.")});
        });

    window.menu("explore")
        .add("look-through", tr("Look Through a Camera"), "0",
             tr("Go to the view of the selected camera, or else of the first"))
        .when([&] { return cameraToLookThrough(editor) != none; })
        .does([&] {
            const NodeId camera = cameraToLookThrough(editor);
            const Box box = editor.index().bounds();
            const double distance =
                box.empty() ? 0 : glm::distance(box.centre(), editor.scene().world(camera).translation);
            editor.viewState().setCamera(
                cameraOf(editor.scene(), camera, std::max(distance, box.empty() ? 1 : box.diagonal() / 10)));
        });
}

} // namespace lariat
