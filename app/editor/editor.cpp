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
    inTurn([this, make = std::move(operation)] { apply(make(scene(), selection())); });
}

void Editor::performLong(const QString& label, LongOperation operation) {
    const auto prepare = [this, make = std::move(operation)]() -> Jobs::Work {
        return [this, make, before = index(), selected = selection()](Progress& progress) -> Jobs::Finish {
            const auto edit = std::make_shared<Edit>(make(before, selected, progress));
            prepareMeshes(edit->patch.additions);
            progress.report(1.0);
            return [this, edit] { apply(std::move(*edit)); };
        };
    };
    inTurn([=, this] { jobs_.run(label, prepare); });
}

void Editor::select(NodeSet picked, Combine how, const QString& label) {
    perform([nodes = std::move(picked), how, label](const Scene& current, const NodeSet& selected) {
        return selectionEdit(current, combine(current, selected, nodes, how), label);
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
    const QString report = edit.report;
    document_.apply(std::move(edit));
    if (!report.isEmpty()) {
        Q_EMIT message({Message::Note, report});
    }
}

Combine combineFor(Qt::KeyboardModifiers modifiers, bool click) {
    const bool shift = modifiers.testFlag(Qt::ShiftModifier);
    if (modifiers.testFlag(Qt::ControlModifier)) {
        return shift ? Combine::Intersect : (click ? Combine::Toggle : Combine::Remove);
    }
    return shift ? Combine::Add : Combine::Replace;
}

QString displayName(const std::string& name) {
    constexpr qsizetype longest = 200;
    QString text = QString::fromStdString(name).left(longest);
    for (QChar& character : text) {
        character = character.category() == QChar::Other_Control ? QChar(' ') : character;
    }
    return text.replace('<', QStringLiteral("<\u2060")); // an unseen joiner, so that it opens no tag
}

} // namespace lariat
