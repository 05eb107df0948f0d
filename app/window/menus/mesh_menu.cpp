#include "app/dialogs/mesh_dialogs.h"
#include "app/window/menus/menus.h"
#include "core/edit/meshes/clean.h"
#include "core/edit/meshes/merge.h"
#include "core/edit/meshes/recompute_normals.h"
#include "core/edit/meshes/share.h"
#include "core/edit/meshes/simplify.h"
#include "core/edit/meshes/split.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// Runs `operation(scene, selection, options..., progress)` as a job, and tells what it did to the scene's weight.
template <class Operation, class... Options>
void optimize(Editor& editor, const QString& label, Operation operation, Options... options) {
    editor.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        const Scene& before = index.scene();
        Edit edit = operation(before, selection, options..., progress);
        Scene after = before;
        ScenePatch trial = edit.patch;
        after.swap(trial);
        const QString change = edit.patch.empty()
                                   ? Menus::tr("nothing to change")
                                   : describeChange(weigh(before, before.objects()), weigh(after, after.objects()));
        edit.report = Menus::tr("%1: %2. %3").arg(edit.label, change, edit.report).trimmed();
        return edit;
    });
}

} // namespace

Menu Menus::mesh(Editor& editor, QWidget& window) {
    const auto selected = anyObjectSelected(editor);
    Menu menu(editor, tr("&Mesh"));
    menu.add("split-loose", tr("Split into &Loose Pieces"), {}, tr("Make an object of each piece that hangs together"))
        .when(selected)
        .doesInTurn([&] { optimize(editor, tr("Splitting"), splitObjects, SplitBy::LoosePieces); });
    menu.add("split-material", tr("Split by M&aterial"), {}, tr("Make an object of each material's part"))
        .when(selected)
        .doesInTurn([&] { optimize(editor, tr("Splitting"), splitObjects, SplitBy::Material); });

    menu.separator();
    menu.add("share-meshes", tr("S&hare Meshes…"), {}, tr("Let copies share one mesh")).when(selected).doesInTurn([&] {
        MeshDialogs::share(window, [&](std::optional<double> tolerance) {
            optimize(editor, tr("Sharing meshes"), shareMeshes, tolerance);
        });
    });
    menu.add("merge-all", tr("&Merge into One"), "Ctrl+J", tr("Make one object of the selection"))
        .when(selected)
        .doesInTurn([&] { optimize(editor, tr("Merging"), mergeObjects, MergeInto::One); });
    menu.add("merge-material", tr("Merge &by Material"), {}, tr("Make one object for each material"))
        .when(selected)
        .doesInTurn([&] { optimize(editor, tr("Merging"), mergeObjects, MergeInto::OnePerMaterial); });

    menu.separator();
    menu.add("simplify", tr("&Simplify…"), {}, tr("Use fewer triangles")).when(selected).doesInTurn([&] {
        MeshDialogs::simplify(window, countTriangles(editor.scene(), editor.selection()),
                              [&](SimplifyGoal goal) { optimize(editor, tr("Simplifying"), simplifyObjects, goal); });
    });
    menu.add("clean", tr("&Clean Up"), {},
             tr("Weld vertices, and drop empty triangles, empty groups and unused materials"))
        .when(anySelected(editor))
        .doesInTurn([&] { optimize(editor, tr("Cleaning up"), cleanUp); });
    menu.add("normals", tr("Recompute &Normals…"), {}, tr("Smooth the shading by angle"))
        .when(selected)
        .doesInTurn([&] {
            MeshDialogs::normals(window, [&](double degrees) {
                optimize(editor, tr("Recomputing normals"), recomputeNormals, degrees);
            });
        });
    return menu;
}

} // namespace lariat
