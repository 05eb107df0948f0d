#include "app/editor/editor.h"

#include "core/select/select.h"

namespace lariat {

Editor::Editor() {
    connect(&jobs_, &Jobs::failed, this, [this](const QString& text) { Q_EMIT message({Message::Failure, text}); });
    connect(&document_, &Document::changed, this,
            [this](const Changes& changes) { documentsOpened_ += changes.everything ? 1 : 0; });
}

void Editor::inTurn(Jobs::Finish request) {
    jobs_.inTurn([this, asked = documentsOpened_, step = std::move(request)] {
        if (asked == documentsOpened_) {
            step();
        }
    });
}

void Editor::perform(Operation operation) {
    inTurn([this, make = std::move(operation)] {
        if (document_.history().costOfEdit() < largeStep_) {
            apply(make(scene(), selection()));
        } else {
            performLong(tr("Editing"), [make](const SceneIndex& index, const NodeSet& selected, Progress&) {
                return make(index.scene(), selected);
            });
        }
    });
}

void Editor::performLong(const QString& label, LongOperation operation) {
    const auto prepare = [this, make = std::move(operation)]() -> Jobs::Work {
        return [this, make, copy = std::make_shared<History>(document_.history())](Progress& progress) -> Jobs::Finish {
            Edit edit = make(copy->index(), copy->selection(), progress);
            const QString text = edit.report;
            prepareMeshes(edit.patch.additions);
            const Changes changes = copy->apply(std::move(edit));
            progress.report(1.0);
            return [=, this] {
                document_.adopt(std::move(*copy), changes);
                report(text);
            };
        };
    };
    inTurn([=, this] { jobs_.run(label, prepare); });
}

void Editor::goTo(std::size_t steps) {
    jobs_.run(steps < document_.stepsDone() ? tr("Undoing") : tr("Redoing"), [this, steps]() -> Jobs::Work {
        if (document_.history().costOfGoingTo(steps) < largeStep_) {
            document_.goTo(steps);
            return {};
        }
        return
            [this, steps, copy = std::make_shared<History>(document_.history())](Progress& progress) -> Jobs::Finish {
                const Changes changes = copy->goTo(steps);
                progress.report(1.0);
                return [=, this] { document_.adopt(std::move(*copy), changes); };
            };
    });
}

void Editor::undo() {
    jobs_.inTurn([this] { goTo(std::max<std::size_t>(document_.stepsDone(), 1) - 1); });
}

void Editor::redo() {
    jobs_.inTurn([this] { goTo(document_.stepsDone() + 1); });
}

void Editor::select(NodeSet picked, Combine how, const QString& label) {
    inTurn([=, this, nodes = std::move(picked)] {
        apply(selectionEdit(scene(), combine(scene(), selection(), nodes, how), label));
    });
}

void Editor::selectLong(const QString& label, Combine how, Search find) {
    performLong(
        label, [=, search = std::move(find)](const SceneIndex& current, const NodeSet& selected, Progress& progress) {
            return selectionEdit(current.scene(),
                                 combine(current.scene(), selected, search(current, selected, progress), how), label);
        });
}

NodeSet Editor::atLevel(const NodeSet& objects) const {
    return settings_.level == Level::Model ? withFullGroups(scene(), wholeModels(scene(), objects, Rule::Touch))
                                           : objects;
}

QString Editor::nameOf(NodeId id) const {
    return displayName(scene().name(id));
}

void Editor::apply(Edit edit) {
    const QString text = edit.report;
    document_.apply(std::move(edit));
    report(text);
}

void Editor::report(const QString& text) {
    if (!text.isEmpty()) {
        Q_EMIT message({Message::Note, text});
    }
}

Combine combineFor(Qt::KeyboardModifiers modifiers, bool click) {
    const bool shift = modifiers.testFlag(Qt::ShiftModifier);
    if (modifiers.testFlag(Qt::ControlModifier)) {
        return shift ? Combine::Intersect : (click ? Combine::Toggle : Combine::Remove);
    }
    return shift ? Combine::Add : Combine::Replace;
}

QString displayName(std::string_view name) {
    constexpr qsizetype longest = 200;
    QString text = QString::fromUtf8(QByteArrayView(name)).left(longest);
    for (QChar& character : text) {
        character = character.category() == QChar::Other_Control ? QChar(' ') : character;
    }
    return text.replace('<', QStringLiteral("<\u2060")); // an unseen joiner, so that it opens no tag
}

} // namespace lariat
