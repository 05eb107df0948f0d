#pragma once

#include "core/edit/history.h"

#include <QObject>

namespace lariat {

/// The open `History`, which gives one notice of each change.
class Document : public QObject, private History {
    Q_OBJECT

public:
    explicit Document(std::size_t historyBudget = defaultBudget) : History(historyBudget) {}

    using History::index;
    using History::revision;
    using History::scene;
    using History::selection;
    using History::stepCount;
    using History::stepLabel;
    using History::stepsDone;
    [[nodiscard]] const History& history() const { return *this; }

    void reset(SceneIndex index, const NodeSet& selection = {});
    void apply(Edit edit) { announce(History::apply(std::move(edit))); }
    void goTo(std::size_t count) { announce(History::goTo(count)); }
    void undo() { goTo(stepsDone() > 0 ? stepsDone() - 1 : 0); }
    void redo() { goTo(stepsDone() + 1); }
    /// Takes over a copy of `history()` in which `changes` were made.
    void adopt(History copy, const Changes& changes);

Q_SIGNALS:
    void changed(const lariat::Changes& changes);

private:
    void announce(const Changes& changes);
};

} // namespace lariat
