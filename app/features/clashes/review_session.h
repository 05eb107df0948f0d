#pragma once

#include "app/editor/editor.h"

namespace lariat {

/// What the panels of the clash review share: which test is chosen, and its clashes in the scene as it is now. While a
/// panel is in front it searches again after each edit, beside the document, whose own runs change only by steps.
class ReviewSession : public QObject {
    Q_OBJECT

public:
    ReviewSession(Editor& editor, QObject* parent);

    [[nodiscard]] const Review& review() const { return review_; }
    /// The name of a test, or "*" for all.
    [[nodiscard]] const QString& chosen() const { return chosen_; }
    /// Null for all.
    [[nodiscard]] const ClashTest* chosenTest() const;
    [[nodiscard]] const std::shared_ptr<const ClashRun>& run() const { return run_; }
    [[nodiscard]] bool searching() const { return search_.busy(); }

    void choose(const QString& test);
    /// Takes a step, then chooses `test` if it is there, and asks for the list.
    void take(const ReviewStep& step, const QString& test);
    /// A panel has come to the front, or left it.
    void watch(bool begins);

Q_SIGNALS:
    void changed();
    void listWanted(bool asMatrix);

private:
    void follow(const Changes& changes);
    void show(Review review);
    void searchIfOutdated();

    Editor& editor_;
    Review review_;
    QString chosen_ = "*";
    std::shared_ptr<const ClashRun> run_ = std::make_shared<const ClashRun>();
    int watchers_ = 0;
    LatestTask search_;
};

} // namespace lariat
