#include "app/features/meshes/unseen_dialog.h"

#include "app/ui/form_dialog.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/operations/selection.h"
#include "core/operations/structure.h"
#include "core/operations/unseen.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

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

} // namespace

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

} // namespace lariat
