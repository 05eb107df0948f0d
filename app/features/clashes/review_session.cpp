#include "app/features/clashes/review_session.h"

#include "core/review/clash_tests.h"

namespace lariat {

ReviewSession::ReviewSession(Editor& editor, QObject* parent) : QObject(parent), editor_(editor) {
    connect(&editor, &Editor::changed, this, &ReviewSession::follow);
    connect(&search_, &LatestTask::failed, &editor, &Editor::fail);
}

const ClashTest* ReviewSession::chosenTest() const {
    const auto found = std::ranges::find(review_.tests, chosen_.toStdString(), &ClashTest::name);
    return found != review_.tests.end() ? &*found : nullptr;
}

void ReviewSession::choose(const QString& test) {
    chosen_ = test;
    show(review_);
}

void ReviewSession::take(const ReviewStep& step, const QString& test) {
    editor_.take(step);
    editor_.inTurn([this, test, asMatrix = step.action == ReviewStep::ByModel] {
        const auto isIt = [&](const ClashTest& each) { return each.name == test.toStdString(); };
        if (test == "*" ? !review_.tests.empty() : std::ranges::any_of(review_.tests, isIt)) {
            choose(test);
            Q_EMIT listWanted(asMatrix);
        }
    });
}

void ReviewSession::watch(bool begins) {
    watchers_ += begins ? 1 : -1;
    if (watchers_ == 0) {
        search_.cancel();
    } else if (!searching()) {
        searchIfOutdated();
    }
}

void ReviewSession::follow(const Changes& changes) {
    if (changes.everything) {
        chosen_ = "*";
    }
    const bool isReplaced = changes.review || changes.renumbering;
    if (isReplaced) {
        show(editor_.scene().data().review);
    }
    if (isReplaced || changes.picture || changes.tree || changes.sets) {
        search_.cancel();
        searchIfOutdated();
    }
}

void ReviewSession::show(Review review) {
    review_ = std::move(review);
    chosen_ = chosenTest() != nullptr ? chosen_ : "*";
    run_ =
        review_.tests.empty() ? std::make_shared<const ClashRun>() : combined(review_, testsCalled(review_, chosen_));
    Q_EMIT changed();
}

void ReviewSession::searchIfOutdated() {
    if (watchers_ == 0 || areUpToDate(review_, allTests(review_), editor_.scene())) {
        return;
    }
    search_.start([this, index = editor_.index()](Progress& progress) -> LatestTask::Finish {
        Review review = index.scene().data().review;
        ClashSearcher searcher(index, {}, progress);
        for (ClashTest& test : review.tests) {
            test = searcher.run(test, ClashRound::Same);
        }
        return [this, review] { show(review); };
    });
}

} // namespace lariat
