#include "app/features/workspace.h"
#include "core/operations/faces.h"

namespace lariat {

void Features::faces(Workspace& window) {
    Menu& menu = window.menu("faces");
    menu.add("select-faces", tr("Select F&aces"), "Alt+J",
             tr("Let clicks and marquees select single triangles, or objects again"))
        .toggles(&Settings::level, Level::Face, Level::Object);

    menu.separator();
    menu.add(op::GrowFaces(), "Ctrl++; Ctrl+=");
    menu.add(op::ShrinkFaces(), "Ctrl+-");
    menu.addAsking(op::FloodToCrease(), "U");
    menu.addAsking(op::FloodOverPlane(), "Shift+U");
    menu.add("select-connected-faces", tr("Co&nnected Faces"), "Ctrl+L",
             tr("Spread the selected faces over all that shares edges with them"))
        .performs(op::FloodToCrease{180});
    menu.add(op::SelectInCopies());
    menu.add(op::SelectObjects());

    menu.separator();
    menu.addEdit(op::Crop());
    menu.addEdit(op::Separate(), "Ctrl+Shift+J");
    menu.addEdit(op::Flip(), "Alt+N");
}

} // namespace lariat
