#include "app/window/menus/menus.h"
#include "core/operations/faces.h"

namespace lariat {

Menu Menus::faces(Editor& editor, QWidget& window) {
    Menu menu(editor, tr("F&aces"));
    menu.add("select-faces", tr("Select F&aces"), "Alt+J",
             tr("Let clicks and marquees select single triangles, or objects again"))
        .toggles(&Settings::level, Level::Face, Level::Object);

    menu.separator();
    menu.add(op::GrowFaces(), "Ctrl++; Ctrl+=");
    menu.add(op::ShrinkFaces(), "Ctrl+-");
    menu.addAsking(window, op::FloodToCrease(), "U");
    menu.addAsking(window, op::FloodOverPlane(), "Shift+U");
    menu.add("select-connected-faces", tr("Co&nnected Faces"), "Ctrl+L",
             tr("Spread the selected faces over all that shares edges with them"))
        .performs(op::FloodToCrease{180});
    menu.add(op::SelectInCopies());
    menu.add(op::SelectObjects());

    menu.separator();
    menu.addEdit(window, op::Crop());
    menu.addEdit(window, op::Separate(), "Ctrl+Shift+J");
    menu.addEdit(window, op::Flip(), "Alt+N");
    return menu;
}

} // namespace lariat
