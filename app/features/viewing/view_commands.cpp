#include "app/features/workspace.h"
#include "app/view/gestures/camera_drag.h"
#include "core/scene/measure.h"

namespace lariat {

void Features::viewing(Workspace& window) {
    Editor& editor = window.editor();
    ViewState& viewState = editor.viewState();
    const auto zoom = [&](double notches) {
        return [&, notches] { zoomAt(editor, viewState.view().size() / 2.0, notches); };
    };

    Menu& camera = window.menu("camera");
    camera.add("frame-selection", tr("&Frame the Selection"), "F", tr("Fill the view with the selection"))
        .when(orAnyFaces(editor, anySelected(editor)))
        .does([&] {
            if (editor.faces().empty()) {
                viewState.frame(editor.selection());
            } else {
                viewState.frameBox(faceBounds(viewState.scene(), editor.faces()));
            }
        });
    camera.add("frame-all", tr("Frame &All"), "Home", tr("Fill the view with the scene"))
        .when(anyNodes(editor))
        .does([&] {
            viewState.frameAll();
            if (const QString far = describeOutliers(editor.scene()); !far.isEmpty()) {
                Q_EMIT editor.message({Message::Note, far});
            }
        });
    camera.add("zoom-in", tr("Zoom &In"), "+; =", tr("Go closer")).does(zoom(1));
    camera.add("zoom-out", tr("Zoom O&ut"), "-", tr("Go farther away")).does(zoom(-1));
    camera.add("orthographic", tr("&Orthographic"), "O", tr("Draw without perspective"))
        .checkedWhen([&] { return viewState.camera().orthographic(); })
        .does([&] { viewState.setCamera(withProjection(viewState.camera(), !viewState.camera().orthographic())); });

    camera.submenu(tr("&Look From"));
    const std::array names{tr("&Front"), tr("B&ack"),   tr("&Right"),    tr("&Left"),
                           tr("&Top"),   tr("&Bottom"), tr("&Isometric")};
    for (std::size_t i = 0; i < standardViews.size(); ++i) {
        camera
            .add(QStringLiteral("view-") + standardViews.at(i).name, names.at(i), "Ctrl+" + QString::number(i + 1),
                 tr("Turn to this standard view"))
            .does([&viewState, i] { viewState.setCamera(lookingFrom(viewState.camera(), standardViews.at(i))); });
    }

    camera.submenu(tr("D&raw As"));
    camera.add("x-ray", tr("&X-ray"), "X", tr("See through everything"))
        .toggles(&Settings::shading, Shading::XRay, Shading::Solid);
    camera.add("wireframe", tr("&Wireframe"), "Z", tr("Draw edges alone"))
        .toggles(&Settings::shading, Shading::Wireframe, Shading::Solid);
    camera.add("hidden-line", tr("Hi&dden Line"), "Alt+Z", tr("Draw the edges that can be seen, as on paper"))
        .toggles(&Settings::shading, Shading::HiddenLine, Shading::Solid);
    camera.add("back-faces", tr("Bac&k Faces"), "Shift+Z", tr("Colour the fronts of faces blue and their backs red"))
        .toggles(&Settings::shading, Shading::BackFaces, Shading::Solid);

    camera.separator();
    camera.add("ghost-others", tr("Ghost the U&nselected"), "Alt+X", tr("Draw all but the selection faintly"))
        .toggles(&Settings::ghostsOthers);

    Menu& picture = window.menu("picture");
    picture.submenu(tr("&Picture"));
    picture.add("edges", tr("&Edges"), {}, tr("Draw lines on silhouettes, creases and borders of CAD and BIM models"))
        .toggles(&Settings::edges);
    picture
        .add("edges-on-art", tr("Edges on &Textured Art"), {},
             tr("Draw them too where most materials have textures, as in a game"))
        .toggles(&Settings::edgesOnArt);
    picture.add("occlusion", tr("&Ambient Occlusion"), {}, tr("Shade corners and crevices"))
        .toggles(&Settings::occlusion);
    picture.add("light-background", tr("&Light Background"), "Alt+L", tr("Show the scene on white"))
        .toggles(&Settings::backdrop, Backdrop::Light, Backdrop::Dark);
    window.menu("explore")
        .add("fly", tr("Fly Throug&h"), "F4; `", tr("Fly with W, A, S and D, and look around by dragging"))
        .takes(ToolKind::Fly);

    Menu& guides = window.menu("guides");
    guides.add("grid", tr("&Grid"), "Alt+G", tr("Show the ground grid")).toggles(&Settings::grid);
    guides.add("markers", tr("&Markers"), {}, tr("Show lights, cameras and empties, and let them be selected"))
        .toggles(&Settings::markers);
    guides.submenu(tr("What Selection &Tests"));
    guides.add("boxes", tr("&Boxes"), "Shift+B", tr("Show the box that each object is tested by"))
        .toggles(&Settings::boxes);
    guides.add("spheres", tr("Sp&heres"), "Shift+C", tr("Show the sphere that each object is tested by"))
        .toggles(&Settings::spheres);
    guides.add("anchors", tr("&Projected Points"), "Shift+P", tr("Show the point that each object is tested by"))
        .toggles(&Settings::anchors);
    guides
        .add("volume", tr("Show Selection &Volume"), "V",
             tr("Leave the volume of the last rectangle or lasso in the scene, to orbit around"))
        .toggles(&Settings::volume);
}

} // namespace lariat
