#include "app/window/form_dialog.h"
#include "app/window/menus.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/optimize.h"
#include "core/edit/states.h"
#include "core/edit/transforms.h"
#include "core/mesh/normals.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

using MeshOperation = std::function<Edit(const Scene&, const NodeSet&, Progress&)>;

/// Runs `operation` as a job, and tells what it did to the scene's weight.
void optimize(Editor& editor, const QString& label, const MeshOperation& operation) {
    editor.performLong(label, [operation](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        Edit edit = operation(index.scene(), selection, progress);
        Scene after = index.scene();
        ScenePatch trial = edit.patch;
        after.swap(trial);
        const QString change = edit.patch.empty() ? Text::tr("nothing to change")
                                                  : describeChange(weigh(index.scene(), index.scene().objects()),
                                                                   weigh(after, after.objects()));
        edit.report = Text::tr("%1: %2. %3").arg(edit.label, change, edit.report).trimmed();
        return edit;
    });
}

void askToSimplify(Editor& editor, QWidget& window) {
    const std::size_t triangles = countTriangles(editor.scene(), editor.selection());
    FormDialog dialog(window, Text::tr("Simplify"), Text::tr("Simplify"));
    dialog.note(Text::tr("The selection has %1 triangles. Borders, seams and hard edges are kept.")
                    .arg(formatCount(triangles)));
    const auto kind =
        dialog.choice(Text::tr("Down to"), {Text::tr("A number of triangles"), Text::tr("An error, such as 0.5 mm")},
                      Text::tr("What limits the simplification"));
    const auto value = dialog.number(Text::tr("Limit"), QString::number(triangles / 2),
                                     Text::tr("The most triangles, or the farthest that the surface may move"));
    if (dialog.exec() == QDialog::Accepted) {
        optimize(editor, Text::tr("Simplifying"),
                 [goal = SimplifyGoal{static_cast<SimplifyGoal::Kind>(kind()), *value()}](
                     const Scene& scene, const NodeSet& nodes, Progress& progress) {
                     return simplifyObjects(scene, nodes, goal, progress);
                 });
    }
}

void askToShare(Editor& editor, QWidget& window) {
    FormDialog dialog(window, Text::tr("Share Meshes"), Text::tr("Share"));
    dialog.note(Text::tr("Copies among the selected objects become instances of one mesh."));
    const auto tolerance =
        dialog.number(Text::tr("Tolerance"), {}, Text::tr("The farthest that a vertex may move, such as 0.1 mm"),
                      Text::tr("automatic"));
    if (dialog.exec() == QDialog::Accepted) {
        optimize(editor, Text::tr("Sharing meshes"),
                 [limit = tolerance()](const Scene& scene, const NodeSet& nodes, Progress& progress) {
                     return shareMeshes(scene, nodes, limit, progress);
                 });
    }
}

void askForNormals(Editor& editor, QWidget& window) {
    FormDialog dialog(window, Text::tr("Recompute Normals"), Text::tr("Recompute"));
    const auto angle = dialog.number(Text::tr("Smooth up to (degrees)"), QString::number(defaultSmoothingAngle),
                                     Text::tr("Faces that meet at a larger angle keep a sharp edge"));
    if (dialog.exec() == QDialog::Accepted) {
        optimize(editor, Text::tr("Recomputing normals"),
                 [degrees = std::min(*angle(), 180.0)](const Scene& scene, const NodeSet& nodes, Progress& progress) {
                     return recomputeNormals(scene, nodes, degrees, progress);
                 });
    }
}

} // namespace

Menu objectMenu(Editor& editor) {
    const auto selected = anySelected(editor);
    const auto inBackground = [&editor](const QString& label, const Editor::Operation& operation) {
        return [=, &editor] {
            editor.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress&) {
                return operation(index.scene(), selection);
            });
        };
    };
    const auto pivotAt = [&](Pivot pivot) {
        return inBackground(Text::tr("Setting pivots"), [pivot](const Scene& scene, const NodeSet& nodes) {
            return setPivot(scene, nodes, pivot);
        });
    };
    const auto setting = [&](NodeFlags flag) {
        return performing(editor,
                          [flag](const Scene& scene, const NodeSet& nodes) { return setFlag(scene, nodes, flag); });
    };
    const auto clearing = [&](NodeFlags flag) {
        return performing(editor,
                          [flag](const Scene& scene, const NodeSet&) { return clearFlag(scene, scene.nodes(), flag); });
    };
    const auto anyLocked = [&editor] {
        const Scene& scene = editor.scene();
        return std::ranges::any_of(scene.nodes() - scene.selectable(),
                                   [&](NodeId id) { return (scene.flags(id) & lockedFlag) != 0; });
    };
    return {Text::tr("&Object"),
            {{{},
              {choice(editor, &Settings::gizmo, GizmoTool::Move,
                      about("move", Text::tr("&Move"), "W", Text::tr("Move the selection with a gizmo"))),
               choice(editor, &Settings::gizmo, GizmoTool::Rotate,
                      about("rotate", Text::tr("&Rotate"), "E", Text::tr("Rotate the selection with a gizmo"))),
               choice(editor, &Settings::gizmo, GizmoTool::Scale,
                      about("scale", Text::tr("&Scale"), "R", Text::tr("Scale the selection with a gizmo")))}},
             {{},
              {toggle(editor, &Settings::localAxes,
                      about("local-axes", Text::tr("&Local Axes"), "T",
                            Text::tr("Use the object's own axes, not the world's"))),
               toggle(editor, &Settings::ownOrigins,
                      about("own-origins", Text::tr("About Each &Origin"), "Y",
                            Text::tr("Rotate and scale about each origin, not the selection's centre"))),
               toggle(editor, &Settings::snap,
                      about("snap", Text::tr("S&nap"), "N",
                            Text::tr("Snap to round steps. Ctrl does the opposite during a drag")))}},
             {{},
              {{"drop", Text::tr("&Drop to Ground"), "G",
                Text::tr("Lower or raise the selection until it stands on the ground"), selected,
                performing(editor, dropToGround)},
               {"centre", Text::tr("&Centre on the Origin"), "Shift+G",
                Text::tr("Move the selection's centre to the world's origin"), selected,
                performing(editor, centreOnOrigin)},
               {"pivot-centre",
                Text::tr("&Pivot to the Centre"),
                {},
                Text::tr("Put each origin at its object's centre"),
                selected,
                pivotAt(Pivot::Centre)},
               {"pivot-bottom",
                Text::tr("Pivot to the &Bottom Centre"),
                {},
                Text::tr("Put each origin under its object"),
                selected,
                pivotAt(Pivot::BottomCentre)},
               {"apply-transform",
                Text::tr("&Apply the Transform"),
                {},
                Text::tr("Bake position, rotation and scale into the meshes"),
                selected,
                inBackground(Text::tr("Applying transforms"), applyTransforms)}}},
             {{},
              {{"hide", Text::tr("&Hide"), "H", Text::tr("Hide the selection"), selected, setting(hiddenFlag)},
               {"isolate", Text::tr("&Isolate"), "Shift+H", Text::tr("Hide all but the selection"), selected,
                performing(editor, isolate)},
               {"show-all", Text::tr("Sho&w All"), "Alt+H", Text::tr("Show all that is hidden"),
                [&editor] { return editor.scene().shown() != editor.scene().nodes(); }, clearing(hiddenFlag)},
               {"lock", Text::tr("Loc&k"), "K", Text::tr("Keep the selection in view, but out of reach"), selected,
                setting(lockedFlag)},
               {"unlock-all", Text::tr("&Unlock All"), "Alt+K", Text::tr("Unlock all that is locked"), anyLocked,
                clearing(lockedFlag)}}}}};
}

Menu meshMenu(Editor& editor, QWidget& window) {
    const auto selected = anyObjectSelected(editor);
    const auto with = [&editor](const QString& label, auto operation, auto option) {
        return [=, &editor] {
            optimize(editor, label, [=](const Scene& scene, const NodeSet& nodes, Progress& progress) {
                return operation(scene, nodes, option, progress);
            });
        };
    };
    return {Text::tr("&Mesh"),
            {{{},
              {{"split-loose",
                Text::tr("Split into &Loose Pieces"),
                {},
                Text::tr("Make an object of each piece that hangs together"),
                selected,
                with(Text::tr("Splitting"), splitObjects, SplitBy::LoosePieces)},
               {"split-material",
                Text::tr("Split by M&aterial"),
                {},
                Text::tr("Make an object of each material's part"),
                selected,
                with(Text::tr("Splitting"), splitObjects, SplitBy::Material)}}},
             {{},
              {{"share-meshes",
                Text::tr("S&hare Meshes…"),
                {},
                Text::tr("Let copies share one mesh"),
                selected,
                [&] { askToShare(editor, window); }},
               {"merge-all", Text::tr("&Merge into One"), "Ctrl+J", Text::tr("Make one object of the selection"),
                selected, with(Text::tr("Merging"), mergeObjects, MergeInto::One)},
               {"merge-material",
                Text::tr("Merge &by Material"),
                {},
                Text::tr("Make one object for each material"),
                selected,
                with(Text::tr("Merging"), mergeObjects, MergeInto::OnePerMaterial)}}},
             {{},
              {{"simplify",
                Text::tr("&Simplify…"),
                {},
                Text::tr("Use fewer triangles"),
                selected,
                [&] { askToSimplify(editor, window); }},
               {"clean",
                Text::tr("&Clean Up"),
                {},
                Text::tr("Weld vertices, and drop empty triangles, empty groups and unused materials"),
                anySelected(editor),
                [&editor] { optimize(editor, Text::tr("Cleaning up"), cleanUp); }},
               {"normals", Text::tr("Recompute &Normals…"), {}, Text::tr("Smooth the shading by angle"), selected, [&] {
                    askForNormals(editor, window);
                }}}}}};
}

} // namespace lariat
