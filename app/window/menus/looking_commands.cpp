#include "app/features/arrange/arranging_dialogs.h"
#include "app/features/explode/explode_bar.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/sections.h"

namespace lariat {

void Menus::addSections(Menu& menu, MainWindow& window) {
    Editor& editor = window.editor();
    const ViewState& viewState = editor.viewState();
    const auto fit = [&](const NodeSet& nodes) {
        const Vec3 turn = viewState.section() ? viewState.section()->turn : Vec3(0.0);
        if (const auto section = sectionAround(viewState.scene(), nodes, turn)) {
            editor.perform(op::SetSection{*section});
        }
    };
    menu.add("section", tr("&Section Box"), "S", tr("Cut the view with a box whose sides can be dragged"))
        .when([&] { return viewState.section() || !editor.scene().objects().empty(); })
        .checkedWhen([&] { return viewState.section().has_value(); })
        .does([&, fit] { viewState.section() ? editor.perform(op::EndSection()) : fit(editor.scene().shown()); });
    menu.submenu(tr("Set the Se&ction"));
    menu.add("fit-section", tr("Fit the Section to the &Selection"), "Shift+F", tr("Cut away all around the selection"))
        .when(anyObjectSelected(editor))
        .does([&, fit] { fit(editor.selection()); });
    menu.add("section-at-storey", tr("Cut at a S&torey…"), {},
             tr("Set the section to one storey of a building, as for a plan"))
        .when(anyObjects(editor))
        .doesInTurn([&] { askForStorey(window, editor); });
    addPointTool(window, PointTool::SectionFace,
                 menu.add("section-at-face", tr("Cut along a &Face"), {},
                          tr("Click a face, and the section cuts away all in front of it"))
                     .when(anyObjects(editor)));
    menu.add(op::SetSection()).when(anyObjects(editor)).doesInTurn([&] { askForSection(window, editor); });

    menu.separator();
    menu.add("explode", tr("&Explode…"), "Ctrl+Shift+E",
             tr("Look at the selected assembly, or the whole scene, taken apart"))
        .when(anyObjects(editor))
        .does([bar = new ExplodeBar(editor, &window.viewport())] { bar->open(); });
    menu.add("views", tr("Save&d Views…"), "Ctrl+Shift+V",
             tr("Keep views with their section and what is hidden, and go back to them"))
        .does([&] { window.docks().show("views"); });
    menu.add("fly", tr("Fly Throug&h"), "`", tr("Fly with W, A, S and D, and look around by dragging"))
        .checkedWhen([&] { return editor.settings().flying; })
        .does([&] {
            const bool flying = editor.settings().flying;
            takeTool(editor, GizmoTool::None);
            editor.set(&Settings::flying, !flying);
            window.viewport().setFocus();
        });
}

} // namespace lariat
