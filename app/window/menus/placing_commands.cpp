#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/landing.h"
#include "core/operations/layout.h"
#include "core/operations/pivots.h"
#include "core/operations/transforms.h"

namespace lariat {

void Menus::addPointTool(MainWindow& window, PointTool tool, Command& command) {
    const auto inHand = [&window, tool] { return window.editor().settings().pointTool == tool; };
    command.checkedWhen(inHand).does([=, &window] {
        takeTool(window.editor(), GizmoTool::None, {}, inHand() ? PointTool::None : tool);
        window.viewport().setFocus(); // which hears Esc
    });
}

void Menus::addPlacing(Menu& menu, MainWindow& window) {
    const auto selected = anyObjectSelected(window.editor());
    addPointTool(window, PointTool::PointToPoint,
                 menu.add("point-to-point", tr("Move &Point to Point"), "Shift+V",
                          tr("Click a point on the selection, and the point to bring it to"))
                     .when(selected));
    addPointTool(window, PointTool::FaceOnFace,
                 menu.add("face-on-face", tr("Lay &Face on Face"), "Shift+O",
                          tr("Click a face of the selection, and the face to lay it on"))
                     .when(selected));
    menu.add(op::Land(), "G");

    menu.submenu(tr("Pla&ce"));
    menu.add("land-each", tr("Drop &Each onto What Is Below"), {},
             tr("Let each of the selected things fall on its own"))
        .performs(op::Land{Falling::Each});
    menu.add(op::Drop());
    menu.add(op::Centre(), "Shift+G");

    menu.submenu(tr("Ali&gn and Distribute"));
    const std::array<std::array<QString, 3>, 3> sides{
        {{tr("Align &Left, in X"), tr("Align Centres in &X"), tr("Align &Right, in X")},
         {tr("Align &Bottoms"), tr("Align Centres in &Y"), tr("Align &Tops")},
         {tr("Align Bac&ks, in Z"), tr("Align Centres in &Z"), tr("Align &Fronts, in Z")}}};
    for (int axis = 0; axis < 3; ++axis) {
        for (int side = 0; side < 3; ++side) {
            menu.add(QStringLiteral("align-%1-%2").arg(QChar('x' + axis)).arg(side), sides.at(axis).at(side), {},
                     tr("Line up the bounds of the selected things"))
                .performs(op::Align{axis, static_cast<Side>(side)});
        }
    }
    const std::array spreads{tr("&Distribute along X"), tr("D&istribute along Y"), tr("Di&stribute along Z")};
    for (int axis = 0; axis < 3; ++axis) {
        menu.add(QStringLiteral("distribute-") + QChar('x' + axis), spreads.at(axis), {},
                 tr("Make the gaps between the selected things equal"))
            .performs(op::Distribute{axis});
    }

    menu.submenu(tr("Pi&vot and Transform"));
    addPointTool(window, PointTool::Pivot,
                 menu.add("pivot-point", tr("Pivot to a &Point"), "Shift+Y",
                          tr("Click a corner, an edge, a face or the centre of a hole"))
                     .when(anySelected(window.editor())));
    menu.add("pivot-centre", tr("Pivot to the &Centre"), {}, tr("Put each pivot at its object's centre"))
        .performs(op::SetPivot{Pivot::Centre});
    menu.add("pivot-bottom", tr("Pivot to the &Bottom Centre"), {}, tr("Put each pivot under its object"))
        .performs(op::SetPivot{Pivot::BottomCentre});
    menu.add(op::ApplyTransform());
    menu.add("apply-all", tr("Apply All &Transforms"), {},
             tr("Bake positions too, and all within. Every pivot goes to the origin, and copies stop sharing meshes"))
        .performs(op::ApplyTransform{Applying::All});
}

} // namespace lariat
