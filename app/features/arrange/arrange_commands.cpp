#include "app/editor/looks.h"
#include "app/features/workspace.h"
#include "app/ui/operation_dialog.h"
#include "app/ui/theme.h"
#include "core/io/lariat/format.h"
#include "core/operations/arrays.h"
#include "core/operations/insertion.h"
#include "core/operations/naming.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include <set>

namespace lariat {
namespace {

// The system's clipboard carries the selection in the document encoding, so it reaches other windows too.

constexpr const char* mimeType = "application/x-lariat";

/// A cut leaves what is locked where it is, so a paste must not bring it a second time.
void copyToClipboard(Editor& editor, bool cutting) {
    editor.jobs().run(Editor::tr("Copying"), [&editor, cutting]() -> Jobs::Work {
        return [cutting, scene = editor.scene(), selection = editor.selection()](Progress&) -> Jobs::Finish {
            const NodeSet nodes = withCompleteGroups(scene, selection) - (cutting ? scene.locked() : NodeSet());
            return [bytes = encode(copyOf(scene, nodes))] {
                auto* data = new QMimeData;
                data->setData(mimeType, bytes);
                QGuiApplication::clipboard()->setMimeData(data);
            };
        };
    });
}

void copySelection(Editor& editor) {
    copyToClipboard(editor, false);
}

void cutSelection(Editor& editor) {
    editor.inTurn([&editor] {
        copyToClipboard(editor, true);
        editor.perform(op::Delete());
    });
}

/// Nothing else asks what the clipboard holds: on X11 the answer can take five seconds, if its owner is suspended.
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

enum class Array { Row, Grid, Circle };

/// A little more than `size`, to two digits.
double roomyStep(double size) {
    return size > 0 ? QString::number(size * 1.25, 'g', 2).toDouble() : 1;
}

Operation firstArray(Array array, const Box& bounds, const View& view, const SceneFrame& frame) {
    const Vec3 size = bounds.empty() ? Vec3(0.0) : bounds.size();
    const Vec3 steps(roomyStep(size.x), roomyStep(size.y), roomyStep(size.z));
    if (array == Array::Grid) {
        return op::CopiesInGrid{.steps = frame.axes() * magnitudes(frame.fromWorld(steps))};
    }
    const Vec3 right = view.axes()[0];
    const int axis = std::abs(right.x) >= std::abs(right.z) ? 0 : 2;
    const Vec3 step = unitAxis(axis) * std::copysign(steps[axis], right[axis]);
    if (array == Array::Row) {
        return op::CopiesInRow{.step = step};
    }
    return op::CopiesInCircle{.centre = (bounds.empty() ? Vec3(0.0) : bounds.centre()) +
                                        glm::normalize(step) * 1.5 * std::max(steps.x, steps.z)};
}

void askForCopies(QWidget& window, Editor& editor, Array array) {
    AppearanceOverride preview(editor.highlights());
    const auto foresee = [&](const Operation& operation) {
        return [operation, &preview, index = editor.index(), nodes = editor.selection()](Progress& progress) {
            Edit edit = operation.run({index, nodes, progress});
            const auto after = std::make_shared<SceneIndex>(index);
            after->swap(edit.patch);
            const NodeSet added = after->scene().objects() - index.scene().objects();
            return Forecast::Outcome{
                Text::tr("It adds %1, which share their meshes.").arg(formatObjects(added.size())),
                [&preview, after, added] { preview.show({.phantoms = {{after, added, toPaint(theme::adding)}}}); }};
        };
    };
    askAndPerform(window, editor,
                  firstArray(array, tightBounds(editor.scene(), editor.selection()), editor.viewState().view(),
                             editor.scene().frame()),
                  foresee);
}

void askToRenameEach(QWidget& window, Editor& editor) {
    const auto foresee = [&](const Operation& operation) {
        return [operation, index = editor.index(), nodes = editor.selection()](Progress& progress) {
            const Patch<std::string> names = operation.run({index, nodes, progress}).patch.names;
            const std::size_t count = names.ids().size();
            QStringList lines;
            for (const std::size_t i : std::set<std::size_t>{0, 1, count - 1}) {
                if (i < count) {
                    lines << Text::tr("%1 → %2").arg(displayName(index.scene().name(names.ids()[i])),
                                                     displayName(names.values()[i]));
                }
            }
            return Forecast::Outcome{count == 0 ? Text::tr("No name would change.") : lines.join('\n')};
        };
    };
    askAndPerform(window, editor, op::RenameEach{{.text = "* #"}}, foresee);
}

} // namespace

void Features::arrange(Workspace& window) {
    Editor& editor = window.editor();
    const auto selected = anySelected(editor);

    Menu& menu = window.menu("arrange");
    menu.add("cut", tr("Cu&t"), "Ctrl+X", tr("Move the selection to the clipboard")).when(selected).doesInTurn([&] {
        cutSelection(editor);
    });
    menu.add("copy", tr("&Copy"), "Ctrl+C", tr("Copy the selection, for this window or another"))
        .when(selected)
        .doesInTurn([&] { copySelection(editor); });
    menu.add("paste", tr("&Paste"), "Ctrl+V", tr("Add what was copied, where it stood")).does([&] { paste(editor); });
    menu.add(op::Duplicate(), "Ctrl+D");
    menu.addEdit(op::Delete(), "Del");
    menu.addEdit(op::Keep(), "Shift+Del");

    menu.submenu(tr("Numbered C&opies"));
    menu.add(op::CopiesInRow()).doesInTurn([&] { askForCopies(window, editor, Array::Row); });
    menu.add(op::CopiesInGrid()).doesInTurn([&] { askForCopies(window, editor, Array::Grid); });
    menu.add(op::CopiesInCircle()).doesInTurn([&] { askForCopies(window, editor, Array::Circle); });

    menu.separator();
    menu.add(op::Group(), "Ctrl+G");
    menu.add(op::Ungroup(), "Ctrl+Shift+G").when([&] {
        return !(editor.selection() - editor.scene().objectsAndMarkers()).empty();
    });
    window.menu("rename").add(op::RenameEach(), "Shift+F2").doesInTurn([&] { askToRenameEach(window, editor); });
}

} // namespace lariat
