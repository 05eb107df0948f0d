#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/edit/sections.h"
#include "core/operations/viewing.h"

namespace lariat {

void Menus::addSections(Menu& menu, MainWindow& window) {
    Editor& editor = window.editor();
    const Stage& stage = editor.stage();
    const auto fit = [&](const NodeSet& nodes) {
        const Vec3 turn = stage.section() ? stage.section()->turn : Vec3(0.0);
        if (const auto section = sectionAround(stage.scene(), nodes, turn)) {
            editor.perform(op::SetSection{*section});
        }
    };
    menu.add("section", tr("&Section Box"), "S", tr("Cut the view with a box whose sides can be dragged"))
        .when([&] { return stage.section() || !editor.scene().objects().empty(); })
        .checkedWhen([&] { return stage.section().has_value(); })
        .does([&, fit] { stage.section() ? editor.perform(op::EndSection()) : fit(editor.scene().shown()); });
    menu.add("fit-section", tr("Fit the Section to the Sele&ction"), "Shift+F", tr("Cut away all around the selection"))
        .when(anyObjectSelected(editor))
        .does([&, fit] { fit(editor.selection()); });
}

} // namespace lariat
