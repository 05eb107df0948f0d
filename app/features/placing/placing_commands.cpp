#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/form_dialog.h"
#include "core/operations/landing.h"
#include "core/operations/layout.h"
#include "core/operations/pivots.h"
#include "core/operations/transforms.h"

namespace lariat {
namespace {

void askForGridStep(Workspace& window) {
    Editor& editor = window.editor();
    const Unit unit = editor.viewState().unit();
    const double step = editor.settings().gridStep;
    const auto parse = [unit](const QString& text) {
        const std::optional<double> metres = parseLengthIn(unit, text);
        return metres > 0 ? metres : std::nullopt;
    };
    FormDialog dialog(window, Text::tr("Grid Step"), Text::tr("Snap to It"));
    const auto chosen =
        dialog.number(Text::tr("&Step, in %1").arg(unit.symbol), step > 0 ? *lengthText(step, unit) : QString(), parse,
                      Text::tr("Type a length above 0."), Text::tr("To suit the zoom"));
    dialog.note(Text::tr("Pivots then land on whole steps from the world's origin. Ctrl turns that off for a moment."));
    if (dialog.exec() == QDialog::Accepted) {
        editor.set(&Settings::gridStep, chosen().value_or(0));
        editor.set(&Settings::snap, true);
    }
}

} // namespace

void Features::placing(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("placing");
    menu.add("move", tr("&Move"), "W", tr("Move the selection with a gizmo")).sets(&Settings::tool, ToolKind::Move);
    menu.add("rotate", tr("&Rotate"), "E", tr("Rotate the selection with a gizmo"))
        .sets(&Settings::tool, ToolKind::Rotate);
    menu.add("scale", tr("&Scale"), "R", tr("Scale the selection with a gizmo")).sets(&Settings::tool, ToolKind::Scale);

    menu.submenu(tr("By a Numb&er"));
    menu.addAsking(op::Move(), "Shift+W", "move-by");
    menu.addAsking(op::Rotate(), "Shift+E", "rotate-by");
    menu.addAsking(op::Scale(), "Shift+R", "scale-by");

    menu.separator();
    menu.add("local-axes", tr("&Local Axes"), "T", tr("Use the object's own axes, not the world's"))
        .toggles(&Settings::localAxes);
    menu.add("own-origins", tr("Ab&out Each Pivot"), "Y",
             tr("Rotate and scale about each pivot, not the selection's centre"))
        .toggles(&Settings::ownOrigins);
    menu.add("snap", tr("S&nap"), "N", tr("Snap to round steps. Ctrl does the opposite during a drag"))
        .toggles(&Settings::snap);
    menu.add("grid-step", tr("Grid Step…"), {},
             tr("Snap moves and placed pieces to the world's grid, at a step of your own"))
        .does([&] { askForGridStep(window); });

    menu.separator();
    const auto selected = anyObjectSelected(editor);
    menu.add("point-to-point", tr("Move &Point to Point"), "Shift+V",
             tr("Click a point on the selection, and the point to bring it to"))
        .when(selected)
        .takes(ToolKind::PointToPoint);
    menu.add("face-on-face", tr("Lay &Face on Face"), "Shift+O",
             tr("Click a face of the selection, and the face to lay it on"))
        .when(selected)
        .takes(ToolKind::FaceOnFace);
    menu.add(op::Land(), "G");

    menu.submenu(tr("Pla&ce"));
    menu.add("land-each", tr("Drop &Each onto What Is Below"), {},
             tr("Let each of the selected things fall on its own"))
        .performs(op::Land{Falling::Each});
    menu.add(op::Drop());
    menu.add(op::Centre(), "Shift+G");
    menu.addAsking(op::SnapToGrid());

    menu.submenu(tr("Ali&gn and Distribute"));
    const std::array<std::array<QString, 3>, 3> sides{
        {{tr("Align &Left"), tr("&Centre between Left and Right"), tr("Align &Right")},
         {tr("Align &Bottoms"), tr("Centre in &Height"), tr("Align &Tops")},
         {tr("Align Bac&ks"), tr("C&entre between Back and Front"), tr("Align &Fronts")}}};
    for (int axis = 0; axis < 3; ++axis) {
        for (int side = 0; side < 3; ++side) {
            menu.add(QStringLiteral("align-%1-%2").arg(QChar('x' + axis)).arg(side), sides.at(axis).at(side), {},
                     tr("Line up the bounds of the selected things"))
                .performs(op::Align{axis, static_cast<Side>(side)});
        }
    }
    const std::array spreads{tr("&Distribute from Left to Right"), tr("D&istribute in Height"),
                             tr("Di&stribute from Back to Front")};
    for (int axis = 0; axis < 3; ++axis) {
        menu.add(QStringLiteral("distribute-") + QChar('x' + axis), spreads.at(axis), {},
                 tr("Make the gaps between the selected things equal"))
            .performs(op::Distribute{axis});
    }

    menu.submenu(tr("Pi&vot and Transform"));
    menu.add("pivot-point", tr("Pivot to a &Point"), "Shift+Y",
             tr("Click a corner, an edge, a face or the centre of a hole"))
        .when(anySelected(editor))
        .takes(ToolKind::Pivot);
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
