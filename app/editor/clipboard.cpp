#include "app/editor/clipboard.h"

#include "core/edit/structure.h"
#include "core/io/document/format.h"
#include "core/operations/arranging.h"
#include "core/scene/hierarchy.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace lariat {
namespace {

constexpr const char* mimeType = "application/x-lariat";

} // namespace

void copySelection(Editor& editor) {
    editor.jobs().run(Editor::tr("Copying"), [&editor]() -> Jobs::Work {
        return [scene = editor.scene(), selection = editor.selection()](Progress&) -> Jobs::Finish {
            return [bytes = encode({excerpt(scene, withDescendants(scene, selection)).data})] {
                auto* data = new QMimeData;
                data->setData(mimeType, bytes);
                QGuiApplication::clipboard()->setMimeData(data);
            };
        };
    });
}

void cutSelection(Editor& editor) {
    editor.inTurn([&editor] {
        copySelection(editor);
        editor.perform([](const Scene& scene, const NodeSet& selection) {
            Edit edit = removeNodes(scene, selection);
            edit.label = Editor::tr("Cut");
            edit.words = Operation(op::Delete()).words();
            edit.subject = selection;
            return edit;
        });
    });
}

void paste(Editor& editor) {
    const auto afterAnyCopy = [&editor] {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        const QByteArray bytes = data != nullptr ? data->data(mimeType) : QByteArray();
        if (bytes.isEmpty()) {
            Q_EMIT editor.message(
                {Message::Note, Editor::tr("The clipboard holds nothing that was copied in Lariat.")});
            return;
        }
        const bool wasEmpty = editor.scene().objects().empty();
        editor.performLong(Editor::tr("Pasting"), [bytes](const SceneIndex& index, const NodeSet&, Progress&) {
            return insertScene(index.scene(), decode(bytes).scene, Editor::tr("Paste"));
        });
        if (wasEmpty) {
            editor.inTurn([&editor] { editor.stage().frame(editor.selection()); });
        }
    };
    editor.jobs().inTurn(afterAnyCopy, Editor::tr("Paste"));
}

} // namespace lariat
