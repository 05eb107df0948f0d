#include "app/features/meshes/simplify_dialog.h"
#include "app/features/meshes/unseen_dialog.h"
#include "app/features/workspace.h"
#include "core/operations/meshes.h"
#include "core/operations/simplify.h"
#include "core/operations/unseen.h"

namespace lariat {

void Features::meshes(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("meshes");
    menu.add("split-loose", tr("Split into &Loose Pieces"), {}, tr("Make an object of each piece that hangs together"))
        .performs(op::Split{SplitBy::LoosePieces});
    menu.add("split-material", tr("Split by M&aterial"), {}, tr("Make an object of each material's part"))
        .performs(op::Split{SplitBy::Material});

    menu.separator();
    menu.addAsking(op::ShareMeshes());
    menu.add("merge-all", tr("&Merge into One"), "Ctrl+J", tr("Make one object of the selection"))
        .performs(op::Merge{MergeInto::One});
    menu.add("merge-material", tr("Merge &by Material"), {}, tr("Make one object for each material"))
        .performs(op::Merge{MergeInto::OnePerMaterial});

    menu.separator();
    menu.add(op::Simplify()).doesInTurn([&] { askToSimplify(editor, window); });
    const auto viewpoints = std::make_shared<QStringList>();
    QObject::connect(&editor, &Editor::changed, &window, [viewpoints](const Changes& changes) {
        if (changes.everything) {
            viewpoints->clear();
        }
    });
    menu.add(op::RemoveUnseen()).when(anyObjects(editor)).doesInTurn([&, viewpoints] {
        offerToRemoveUnseen(window, editor, *viewpoints);
    });
    menu.add(op::Clean());
    menu.addAsking(op::RecomputeNormals(), {}, "normals");
}

} // namespace lariat
