#include "app/features/arrange/clipboard.h"

#include "core/io/lariat/format.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace lariat {
namespace {

constexpr const char* mimeType = "application/x-lariat";

/// A cut leaves what is locked where it is, so a paste must not bring it a second time.
void copyToClipboard(Editor& editor, bool cutting) {
    editor.jobs().run(Editor::tr("Copying"), [&editor, cutting]() -> Jobs::Work {
        return [cutting, scene = editor.scene(), selection = editor.selection()](Progress&) -> Jobs::Finish {
            const NodeSet nodes = withDescendants(scene, selection) - (cutting ? scene.locked() : NodeSet());
            return [bytes = encode(copyOf(scene, nodes))] {
                auto* data = new QMimeData;
                data->setData(mimeType, bytes);
                QGuiApplication::clipboard()->setMimeData(data);
            };
        };
    });
}

} // namespace

void copySelection(Editor& editor) {
    copyToClipboard(editor, false);
}

void cutSelection(Editor& editor) {
    editor.inTurn([&editor] {
        copyToClipboard(editor, true);
        editor.perform(op::Delete());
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
            editor.inTurn([&editor] { editor.viewState().frame(editor.selection()); });
        }
    };
    editor.jobs().inTurn(afterAnyCopy, Editor::tr("Paste"));
}

} // namespace lariat
