#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"
#include "core/operations/meshes.h"
#include "core/operations/selection.h"
#include "core/operations/simplify.h"
#include "core/operations/structure.h"
#include "core/operations/unseen.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

std::optional<double> parseSimplifyBudget(const QString& text) {
    return parseCount(text) > 0.0 ? parseCount(text) : std::nullopt;
}

Forecast::Work simplifyPreview(const Editor& editor, const op::Simplify& operation, AppearanceOverride& each) {
    return [operation, &each, index = editor.index(), nodes = editor.selection()](Progress& progress) {
        const Scene& scene = index.scene();
        Simplified result = operation.prepared->run(scene, nodes, operation.goal, progress);
        const auto after = std::make_shared<SceneIndex>(index);
        after->swap(result.edit.patch);
        const double share = 100.0 * result.triangles / std::max<std::size_t>(countTriangles(scene, nodes), 1);
        const QString count =
            Text::tr("%1 triangles (%2%).")
                .arg(formatCount(result.triangles), QLocale().toString(share, 'f', share < 10 ? 1 : 0));
        const Appearance look{.standIn = Appearance::StandIn{after, nodes & scene.objects()}};
        return Forecast::Outcome{count + ' ' + result.edit.report, [&each, look] { each.show(look); }};
    };
}

/// Asks for a goal, while it shows the result in the view, and simplifies the selection unless the user cancels.
/// Call it in a request's turn.
void askToSimplify(Editor& editor, QWidget& window) {
    const std::size_t triangles = countTriangles(editor.scene(), editor.selection());
    AppearanceOverride each(editor.highlights());
    FormDialog dialog(window, Text::tr("Simplify"), Text::tr("Simplify"));
    dialog.note(Text::tr("The selection has %1 triangles.").arg(formatCount(triangles)));
    const auto kind = dialog.choice(Text::tr("Down to"), {Text::tr("A number of triangles"), Text::tr("An error")},
                                    Text::tr("What limits the simplification"));
    const auto budget =
        dialog.number(Text::tr("Triangles"), formatCount(std::max<std::size_t>(triangles / 2, 1)), parseSimplifyBudget,
                      Text::tr("Type the most triangles to keep, as a whole number."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Triangles; });
    const Unit unit = editor.viewState().unit();
    const auto parseError = [unit](const QString& text) { return parseSizeIn(unit, text); };
    const auto error = dialog.number(Text::tr("Error, in %1").arg(unit.symbol), "1 mm", parseError,
                                     Text::tr("Type how far the surface may move, such as 0.5 mm."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Error; });

    const auto operation = [&, simplifier = std::make_shared<Simplifier>()] {
        const auto chosen = static_cast<SimplifyGoal::Kind>(kind());
        return op::Simplify{.goal = {chosen, chosen == SimplifyGoal::Triangles ? *budget() : *error()},
                            .prepared = simplifier};
    };
    Forecast forecast(dialog, 2, [&] { return simplifyPreview(editor, operation(), each); });

    dialog.standAside();
    const bool tinted = editor.highlights().tinted();
    editor.highlights().setTinted(false);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    editor.highlights().setTinted(tinted);
    if (accepted) {
        editor.perform(operation());
    }
}

/// To a tenth of a millimetre.
QString placeOfCamera(Editor& editor) {
    return parameter::writeTriple(glm::round(editor.viewState().camera().eye * 1e4) / 1e4 + 0.0);
}

void offerRemoval(Editor& editor) {
    const FaceSet unseen = editor.faces();
    if (unseen.empty()) {
        return;
    }
    const auto remove = [&editor, unseen] {
        editor.command(
            Text::tr("Remove"),
            [&editor, unseen] { return !editor.faces().empty() && (editor.faces() - unseen).empty(); },
            [&editor] { editor.perform(op::Delete()); });
    };
    const QString text =
        Text::tr("Never seen, and now selected: %1 of %2.")
            .arg(formatFaces(unseen.size()), formatCount(countTriangles(editor.scene(), editor.scene().shown())));
    Q_EMIT editor.message({Message::Note,
                           text,
                           {},
                           Text::tr("Remove"),
                           Text::tr("Delete those of them that are still selected"),
                           remove});
}

/// Asks where the scene is seen from, selects the faces that cannot be seen from there, and offers to remove them.
/// `viewpoints` are those that were used last. They are offered again with the camera's place, so that a list can be
/// made by walking about.
void offerToRemoveUnseen(QWidget& window, Editor& editor, QStringList& viewpoints) {
    op::SelectUnseen search;
    const Parameter points = search.parameters().front();
    QStringList offered = viewpoints + QStringList{placeOfCamera(editor)};
    offered.removeDuplicates();

    FormDialog dialog(window, Text::tr("Remove Unseen"), Text::tr("Show"));
    dialog.note(
        editor.selection().empty()
            ? Text::tr("Selects the faces that can never be seen, for you to check and remove. Glass hides nothing.")
            : Text::tr("Selects the faces of the selection that can never be seen, for you to check and remove. Glass "
                       "hides nothing, and neither does what is not selected."));
    const auto from =
        dialog.choice(Text::tr("Seen from"), {Text::tr("All round, outside"), Text::tr("Viewpoints")},
                      Text::tr("From a viewpoint, every direction counts. The last is where the camera is."),
                      viewpoints.empty() ? 0 : 1);
    const auto typed = dialog.text(points.label, offered.join(' '), points.read, points.expected);
    dialog.enableLastWhen([from] { return from() == 1; });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    points.read(from() == 1 ? typed() : QString());
    viewpoints = points.write().split(' ', Qt::SkipEmptyParts);

    if (!editor.faces().empty()) { // or a search that is cancelled would seem to have found them
        editor.perform(op::SelectNone());
    }
    editor.perform(search);
    editor.inTurn([&editor] { offerRemoval(editor); });
}

} // namespace

void Features::meshes(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("meshes");
    menu.add("split-loose", tr("Split into &Loose Pieces"), {}, tr("Make an object of each piece that hangs together"))
        .performs(op::Split{SplitBy::LoosePieces});
    menu.add("split-material", tr("Split by M&aterial"), {}, tr("Make an object of each material's part"))
        .performs(op::Split{SplitBy::Material});
    menu.add("split-bodies", tr("Split into B&odies"), {}, tr("Make an object of each body of a STEP part"))
        .performs(op::Split{SplitBy::Bodies});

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
