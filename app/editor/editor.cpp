#include "app/editor/editor.h"

#include "core/base/error.h"
#include "core/edit/naming.h"
#include "core/operations/repeating.h"
#include "core/select/faces/select_faces.h"
#include "core/select/select.h"

namespace lariat {
namespace {

Edit faceChoice(const Document& document, const FaceSet& picked, Combine how, const QString& label,
                const QString& words) {
    const Scene& scene = document.scene();
    Edit edit =
        faceSelectionEdit(scene, combineFaces(scene, document.selection(), document.faces(), picked, how), label);
    edit.words = words;
    return edit;
}

} // namespace

Editor::Editor() {
    tidyAgain_.setSingleShot(true);
    tidyAgain_.setInterval(std::chrono::seconds(2));
    connect(&tidyAgain_, &QTimer::timeout, this, &Editor::tidyIfNeeded);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& text) { Q_EMIT message({Message::Failure, text}); });
}

void Editor::replace(Document document, Jobs::Finish then) {
    jobs_.inTurn([this, next = std::make_shared<Document>(std::move(document)), after = std::move(then)] {
        document_ = std::move(*next);
        ++documentsOpened_;
        try {
            announce({Changes::all()});
        } catch (const std::exception& failure) { // `after` still has to say which file this is
            Q_EMIT message({Message::Failure, messageOf(failure)});
        }
        if (after) {
            after();
        }
    });
}

Jobs::Finish Editor::deferred(Jobs::Finish request) const {
    return [this, asked = documentsOpened_, ids = holdIds(), step = std::move(request)] {
        if (asked == documentsOpened_) {
            step();
        }
    };
}

void Editor::command(const QString& label, std::function<bool()> condition, Jobs::Finish request) {
    const auto ifStillMeant = [this, label, asked = documentsOpened_, holds = std::move(condition),
                               step = std::move(request)] {
        if (asked == documentsOpened_ && (!holds || holds())) {
            step();
        } else if (asked == documentsOpened_) {
            Q_EMIT message({Message::Note, tr("“%1” had nothing to act on when its turn came.").arg(label)});
        }
    };
    jobs_.inTurn(ifStillMeant, label);
}

void Editor::perform(const Operation& operation, const std::optional<NodeSet>& nodes) {
    const auto make = [=](const Document& document, Progress& progress) {
        const Scene& before = document.scene();
        const NodeSet subject = nodes ? *nodes & before.nodes() : document.selection();
        if (nodes && subject.empty()) {
            return Edit(before, {});
        }
        Edit edit = operation.run(
            {document.index(), subject, progress, nodes ? FaceSet() : document.faces(), document.section()});
        if (operation.kind().effect == OperationKind::Reshapes) {
            edit.report = edit.patch.empty() ? tr("%1: nothing to change. %2").arg(edit.label, edit.report).trimmed()
                                             : reportWeight(before, edit);
        }
        return edit;
    };
    const char* const working = operation.kind().working;
    *working == '\0' ? performQuick(make) : performAsJob(Text::tr(working), make);
}

void Editor::repeat() {
    performAsJob(tr("Repeating"), [](const Document& document, Progress& progress) {
        return lariat::repeat(stepsToRepeat(document.history()), {document.index(), document.selection(), progress});
    });
}

void Editor::perform(MakeEdit make) {
    performQuick([quick = std::move(make)](const Document& document, Progress&) {
        return quick(document.scene(), document.selection());
    });
}

void Editor::performQuick(const EditOf& make) {
    inTurn([this, make] {
        Progress unwatched;
        const bool quick = document_.costOfEdit() < largeStep_ && faces().empty();
        quick ? apply(make(document_, unwatched)) : performAsJob(tr("Editing"), make);
    });
}

void Editor::performLong(const QString& label, MakeLongEdit make) {
    performAsJob(label, [slow = std::move(make)](const Document& document, Progress& progress) {
        return slow(document.index(), document.selection(), progress);
    });
}

void Editor::performAsJob(const QString& label, EditOf make) {
    const auto step = [slow = std::move(make)](Document& copy, Progress& progress) {
        Edit edit = slow(copy, progress);
        Outcome outcome{{}, edit.report, edit.camera};
        prepareAssets(edit.patch.additions, edit.patch.materials.values());
        outcome.changes = copy.apply(std::move(edit));
        return outcome;
    };
    inTurn([=, this] { jobs_.run(label, [=, this] { return onCopy(step); }); });
}

Jobs::Work Editor::onCopy(std::function<Outcome(Document&, Progress&)> step) {
    return [this, take = std::move(step),
            copy = std::make_shared<Document>(document_)](Progress& progress) -> Jobs::Finish {
        const Outcome outcome = take(*copy, progress);
        progress.report(1.0);
        return [this, copy, outcome] {
            if (outcome.changes.renumbering && idsInUse_.use_count() > 1) {
                tidyAgain_.start();
            } else {
                document_ = std::move(*copy);
                announce(outcome);
            }
        };
    };
}

void Editor::tidyIfNeeded() {
    if (!document_.needsTidying()) {
        return;
    }
    const auto tidy = [](Document& copy, Progress&) {
        try {
            return Outcome{copy.tidy()};
        } catch (const std::bad_alloc&) { // nobody asked for it, and the next edit tries again
            return Outcome();
        }
    };
    jobs_.runChore(tr("Freeing memory"), [=, this] {
        if (idsInUse_.use_count() > 1) {
            tidyAgain_.start();
            return Jobs::Work();
        }
        return document_.needsTidying() ? onCopy(tidy) : Jobs::Work();
    });
}

void Editor::goTo(std::size_t steps) {
    const auto go = [steps](Document& copy, Progress&) {
        Outcome outcome;
        copy.goTo(steps, outcome.changes);
        return outcome;
    };
    jobs_.run(steps < history().done() ? tr("Undoing") : tr("Redoing"), [=, this] {
        if (document_.costOfGoingTo(steps) >= largeStep_) {
            return onCopy(go);
        }
        goToInPlace(steps);
        return Jobs::Work();
    });
}

void Editor::goToInPlace(std::size_t steps) {
    Outcome outcome;
    try {
        document_.goTo(steps, outcome.changes);
    } catch (...) {
        announce(outcome);
        throw;
    }
    announce(outcome);
}

void Editor::undo() {
    jobs_.inTurn([this] { goTo(std::max<std::size_t>(history().done(), 1) - 1); });
}

void Editor::redo() {
    jobs_.inTurn([this] { goTo(history().done() + 1); });
}

void Editor::select(NodeSet picked, Combine how, const QString& label, const QString& words) {
    inTurn([=, this, nodes = std::move(picked)] {
        Edit edit = selectionEdit(scene(), combine(scene(), selection(), nodes, how), label);
        edit.words = words;
        apply(std::move(edit));
    });
}

void Editor::selectLong(const QString& label, Combine how, Search find, const QString& words) {
    performLong(label,
                [=, search = std::move(find)](const SceneIndex& index, const NodeSet& selected, Progress& progress) {
                    const NodeSet found = search(index, selected, progress);
                    Edit edit = selectionEdit(index.scene(), combine(index.scene(), selected, found, how), label);
                    edit.words = words;
                    return edit;
                });
}

void Editor::selectFaces(const QString& label, Combine how, FaceSearch find, const QString& words) {
    inTurn([=, this, search = std::move(find)] {
        Progress unwatched;
        apply(faceChoice(document_, search(index(), unwatched), how, label, words));
    });
}

void Editor::selectFacesLong(const QString& label, Combine how, FaceSearch find, const QString& words) {
    performAsJob(label, [=, search = std::move(find)](const Document& document, Progress& progress) {
        return faceChoice(document, search(document.index(), progress), how, label, words);
    });
}

void Editor::noteOutput(const QString& words) {
    inTurn([this, words] {
        document_.addOutput(words);
        Q_EMIT outputNoted();
    });
}

NodeSet Editor::atLevel(const NodeSet& objects) const {
    return settings_.level == Level::Model ? withFullGroups(scene(), wholeModels(scene(), objects, Rule::Touch))
                                           : objects;
}

QString Editor::nameOf(NodeId id) const {
    static const std::string nameless = Text::tr("Group").toStdString();
    const std::string& name = scene().name(id);
    return displayName(!scene().isObject(id) && (name.empty() || name == nameless)
                           ? nameForGroup(scene(), scene().children(id)).toStdString()
                           : name);
}

void Editor::apply(Edit edit) {
    Outcome outcome{{}, edit.report, edit.camera};
    outcome.changes = document_.apply(std::move(edit));
    announce(outcome);
}

void Editor::announce(const Outcome& outcome) {
    if (outcome.changes != Changes()) {
        feedback_.follow(outcome.changes);
        stage_.follow(outcome.changes);
        Q_EMIT changed(outcome.changes);
    }
    if (outcome.camera) {
        stage_.setCamera(*outcome.camera);
    }
    if (outcome.changes.tree || outcome.changes.picture) {
        tidyIfNeeded();
    } else if (document_.needsTidying() && outcome.changes.selection) { // the user is at work, so it waits for a pause
        tidyAgain_.start();
    }
    if (!outcome.report.isEmpty()) {
        Q_EMIT message({Message::Note, outcome.report});
    }
}

void takeTool(Editor& editor, GizmoTool gizmo, std::optional<Measurement::Kind> measure, PointTool point) {
    editor.set(&Settings::flying, false);
    editor.set(&Settings::gizmo, gizmo);
    editor.set(&Settings::measure, measure);
    editor.set(&Settings::pointTool, point);
}

void endMotion(Editor& editor, bool performed) {
    const auto end = [feedback = &editor.feedback()] { feedback->setMotion({}); };
    if (performed && editor.jobs().busy()) {
        QObject::connect(&editor.jobs(), &Jobs::busyChanged, &editor.feedback(), end, Qt::SingleShotConnection);
    } else {
        end();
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
