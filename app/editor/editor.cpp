#include "app/editor/editor.h"

#include "core/base/utf8.h"
#include "core/operations/naming.h"
#include "core/scene/hierarchy.h"
#include "core/select/levels.h"
#include "core/steps/runner.h"
#include "core/steps/selector.h"

namespace lariat {
Editor::Editor() {
    tidyAgain_.setSingleShot(true);
    tidyAgain_.setInterval(std::chrono::seconds(2));
    connect(&tidyAgain_, &QTimer::timeout, this, &Editor::tidyIfNeeded);
    connect(&jobs_, &Jobs::failed, this, &Editor::fail);
}

void Editor::replace(Document document, Jobs::Finish then) {
    jobs_.inTurn([this, next = std::make_shared<Document>(std::move(document)), after = std::move(then)] {
        document_ = std::move(*next);
        ++documentsOpened_;
        try {
            announce({Changes::all()});
        } catch (const std::exception& failure) { // `after` still has to say which file this is
            fail(messageOf(failure));
        }
        if (after) {
            after();
        }
    });
}

Editor::IdHold Editor::holdIds() const {
    IdHold hold = idHold_.lock();
    if (!hold) {
        hold = std::make_shared<const bool>();
        idHold_ = hold;
    }
    return hold;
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

void Editor::take(const Step& step, const QString& label) {
    const auto make = [step, label, camera = viewState_.camera(), standIn = viewState_.standIn(),
                       folders = step.as<PieceStep>() != nullptr ? pieceFolders_ : QStringList()](
                          const Document& document, Progress& progress) {
        StepContext context{.progress = progress, .allowedFolders = folders};
        Runner runner(document, camera, Runner::Interactive, context);
        // In a recipe, a region would find what stands there in the scene itself, so this leaves no step.
        const auto* const region = standIn ? step.as<SelectStep>() : nullptr;
        Edit edit = region != nullptr && region->viewpoint.eye ? region->take(runner, region->answer(runner, *standIn))
                                                               : runner.editFor(step);
        edit.label = label.isEmpty() ? edit.label : label;
        if (step.as<PieceStep>() != nullptr || step.as<ReviewStep>() != nullptr) { // of a file, or of queries
            edit.report = (edit.report + ' ' + context.texts(true).mid(0, 3).join(' ')).trimmed();
        }
        return edit;
    };
    if (const QString working = step.working(); !working.isEmpty()) {
        performAsJob(label.isEmpty() ? working : label, make);
        return;
    }
    const auto* const operation = step.as<OperationStep>();
    const std::size_t named =
        operation != nullptr && operation->nodes ? withDescendants(scene(), *operation->nodes).size() : 0;
    inTurn([this, make, named, isQuickSelection = step.as<SelectStep>() != nullptr] {
        const bool isSmall = std::max(document_.costOfEdit(), named) < largeStep_ && faces().empty();
        if (Progress unwatched; isQuickSelection || isSmall) {
            apply(make(document_, unwatched));
        } else {
            performAsJob(tr("Editing"), make);
        }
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
            if (outcome.changes.renumbering && !idHold_.expired()) {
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
        if (!idHold_.expired()) {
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

void Editor::select(NodeSet picked, Combine how, const QString& label, const std::optional<Step>& same) {
    inTurn([=, this, nodes = std::move(picked)] {
        Edit edit = selectionEdit(scene(), combine(scene(), selection(), nodes, how), label);
        edit.step = same ? std::make_shared<const Step>(*same) : nullptr;
        apply(std::move(edit));
    });
}

void Editor::noteOutput(const Step& step) {
    inTurn([this, step] {
        document_.addOutput(std::make_shared<const Step>(step));
        Q_EMIT outputNoted();
    });
}

NodeSet Editor::atLevel(const NodeSet& hit) const {
    const SelectOptions options{.level = settings_.level, .inside = entered_};
    return withWholes(scene(), lariat::atLevel(scene(), hit, options), options);
}

void Editor::takeInHand(const Step& step) {
    inHand_ = step;
    set(&Settings::tool, ToolKind::Insert);
    Q_EMIT inHandChanged();
}

QString Editor::nameOf(NodeId id) const {
    static const std::string nameless = Text::tr("Group").toStdString();
    const std::string& name = scene().name(id);
    return displayName(!scene().isObject(id) && !scene().markers().contains(id) && (name.empty() || name == nameless)
                           ? nameForGroup(scene(), scene().children(id)).toStdString()
                           : name);
}

void Editor::apply(Edit edit) {
    Outcome outcome{{}, edit.report, edit.camera};
    outcome.changes = document_.apply(std::move(edit));
    announce(outcome);
}

void Editor::announce(const Outcome& outcome) {
    if (outcome.changes.renumbering) {
        entered_ = outcome.changes.renumbering->node(entered_);
    }
    if (outcome.changes.everything || !scene().nodes().contains(entered_) ||
        (outcome.changes.selection && selection().empty())) {
        entered_ = none;
    }
    if (outcome.changes != Changes()) {
        highlights_.follow(outcome.changes);
        viewState_.follow(outcome.changes);
        sourceWatch_.follow(outcome.changes);
        Q_EMIT changed(outcome.changes);
    }
    if (outcome.camera) {
        viewState_.setCamera(*outcome.camera);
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

void endMotion(Editor& editor, bool performed) {
    const auto end = [highlights = &editor.highlights()] { highlights->setMotion({}); };
    if (performed && editor.jobs().busy()) {
        QObject::connect(&editor.jobs(), &Jobs::busyChanged, &editor.highlights(), end, Qt::SingleShotConnection);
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

QString kindOfNode(const Scene& scene, NodeId id) {
    if (scene.markers().contains(id)) {
        return kindOfMarker(scene.components(id));
    }
    if (scene.isObject(id)) {
        return "object";
    }
    return scene.components(id).isBone ? "bone" : "group";
}

QString kindOfMarker(const Components& marker) {
    if (marker.light) {
        return std::array{"light", "spot", "sun"}.at(marker.light->kind);
    }
    return marker.camera ? "camera" : "empty";
}

QString displayName(std::string_view name) {
    constexpr qsizetype longest = 200;
    QString text = toQString(name).left(longest);
    for (QChar& character : text) {
        character = character.category() == QChar::Other_Control ? QChar(' ') : character;
    }
    // An unseen joiner, so that Qt finds no tag, and does not take the text for markup that has been escaped.
    return text.replace('<', QStringLiteral("<\u2060")).replace("&lt;", QStringLiteral("&\u2060lt;"));
}

} // namespace lariat
