#include "app/viewport/camera_drag.h"
#include "app/window/menus.h"
#include "core/base/error.h"
#include "core/geometry/navigation.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

Section standardViewCommands(Stage& stage) {
    const std::array names{Text::tr("&Front"), Text::tr("B&ack"),   Text::tr("&Right"),    Text::tr("&Left"),
                           Text::tr("&Top"),   Text::tr("&Bottom"), Text::tr("&Isometric")};
    Section section{Text::tr("&Look From"), {}};
    for (std::size_t i = 0; i < standardViews.size(); ++i) {
        section.commands.push_back(
            {QStringLiteral("view-") + standardViews.at(i).name,
             names.at(i),
             "Ctrl+" + QString::number(i + 1),
             Text::tr("Turn to this standard view"),
             {},
             [&stage, i] { stage.setCamera(lookingFrom(stage.camera(), standardViews.at(i))); }});
    }
    return section;
}

/// With a little room, so that faces on its sides are not cut.
void fitSection(Editor& editor, const NodeSet& nodes) {
    if (const Box bounds = tightBounds(editor.scene(), nodes); !bounds.empty()) {
        const double room = std::max(bounds.diagonal() * 0.005, 1e-9);
        editor.stage().setSection(Box{bounds.min - room, bounds.max + room});
    }
}

} // namespace

Menu viewMenu(Editor& editor) {
    Stage& stage = editor.stage();
    const auto zoom = [&](double notches) {
        return [&, notches] { zoomAt(editor, stage.view().size() / 2.0, notches); };
    };
    const auto shading = [&](Shading style, Command command) {
        command.checked = [&editor, style] { return editor.settings().shading == style; };
        command.run = [&editor, style] {
            editor.set(&Settings::shading, editor.settings().shading == style ? Shading::Solid : style);
        };
        return command;
    };
    const auto cut = [&stage] { return stage.section().has_value(); };
    return {
        Text::tr("&View"),
        {{{},
          {{"frame-selection", Text::tr("&Frame the Selection"), "F", Text::tr("Fill the view with the selection"),
            anyObjectSelected(editor), [&] { stage.frame(editor.selection()); }},
           {"frame-all", Text::tr("Frame &All"), "Home", Text::tr("Fill the view with the scene"), anyObjects(editor),
            [&] { stage.frame(editor.scene().objects()); }},
           {"zoom-in", Text::tr("Zoom &In"), "+; =", Text::tr("Go closer"), {}, zoom(1)},
           {"zoom-out", Text::tr("Zoom O&ut"), "-", Text::tr("Go farther away"), {}, zoom(-1)},
           {"orthographic",
            Text::tr("&Orthographic"),
            "O",
            Text::tr("Draw without perspective"),
            {},
            [&] { stage.setCamera(withProjection(stage.camera(), !stage.camera().orthographic())); },
            [&] { return stage.camera().orthographic(); }}}},
         standardViewCommands(stage),
         {{},
          {shading(Shading::XRay, about("x-ray", Text::tr("&X-ray"), "X", Text::tr("See through everything"))),
           shading(Shading::Wireframe, about("wireframe", Text::tr("&Wireframe"), "Z", Text::tr("Draw edges alone"))),
           shading(Shading::BackFaces, about("back-faces", Text::tr("Bac&k Faces"), "Shift+Z",
                                             Text::tr("Colour the fronts of faces blue and their backs red")))}},
         {{},
          {{"section", Text::tr("&Section Box"), "S", Text::tr("Cut the view with a box whose sides can be dragged"),
            [&, cut] { return cut() || !editor.scene().objects().empty(); },
            [&, cut] { cut() ? stage.setSection({}) : fitSection(editor, editor.scene().shown()); }, cut},
           {"fit-section", Text::tr("Fit the Section to the Sele&ction"), "Shift+F",
            Text::tr("Cut away all around the selection"), anyObjectSelected(editor),
            [&] { fitSection(editor, editor.selection()); }}}},
         {{},
          {toggle(editor, &Settings::grid, about("grid", Text::tr("&Grid"), "Alt+G", Text::tr("Show the ground grid"))),
           toggle(
               editor, &Settings::boxes,
               about("boxes", Text::tr("&Boxes"), "Shift+B", Text::tr("Show the box that each object is tested by"))),
           toggle(editor, &Settings::spheres,
                  about("spheres", Text::tr("Sp&heres"), "Shift+C",
                        Text::tr("Show the sphere that each object is tested by"))),
           toggle(editor, &Settings::anchors,
                  about("anchors", Text::tr("&Projected Points"), "Shift+P",
                        Text::tr("Show the point that each object is tested by"))),
           toggle(editor, &Settings::volume,
                  about("volume", Text::tr("Show Selection &Volume"), "V",
                        Text::tr("Leave the last marquee's volume in the scene, to orbit around")))}}}};
}

} // namespace lariat
