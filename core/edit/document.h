#pragma once

#include "core/edit/edit.h"
#include "core/scene/scene_index.h"

#include <QObject>

#include <deque>

namespace lariat {

/// What one step, or a run of undos, changed.
struct Changes {
    bool everything = false; ///< another document: old ids mean nothing
    bool outline = false;    ///< names, hierarchy or states
    bool picture = false;    ///< anything that is drawn
    bool selection = false;
    bool sets = false;
};

/// The open scene, its selection and their history. Every change passes through `apply`.
class Document : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t defaultHistoryBudget = std::size_t{1} << 30;

    /// Old steps are forgotten once the history holds more than `historyBudget` bytes. The newest always stays.
    explicit Document(std::size_t historyBudget = defaultHistoryBudget) : budget_(historyBudget) {}

    [[nodiscard]] const SceneIndex& index() const { return index_; }
    [[nodiscard]] const Scene& scene() const { return index_.scene(); }
    [[nodiscard]] const NodeSet& selection() const { return selection_; }

    /// Starts over with another scene and no history.
    void reset(SceneIndex index, const NodeSet& selection = {});
    /// Makes `edit` one step of history, unless it changes nothing.
    void apply(Edit edit);

    [[nodiscard]] std::size_t stepCount() const { return steps_.size(); }
    [[nodiscard]] const QString& stepLabel(std::size_t step) const { return steps_[step].label; }
    /// How many steps are in effect. The others can be redone.
    [[nodiscard]] std::size_t stepsDone() const { return done_; }
    /// Undoes or redoes until `stepsDone()` is `count`.
    void goTo(std::size_t count);
    void undo() { goTo(done_ > 0 ? done_ - 1 : 0); }
    void redo() { goTo(done_ + 1); }

    /// Names the scene's present content. Undo brings the old name back, and selecting does not change it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

Q_SIGNALS:
    void changed(const lariat::Changes& changes);

private:
    /// Holds the values of the other side of the step, so undo and redo are the same exchange.
    struct Step {
        QString label;
        ScenePatch patch;
        NodeSet selection;
        std::uint64_t revision = 0;
        IdSet meshes{}; ///< in use on one side only
        std::size_t bytes = 0;
    };

    void exchange(Step& step, Changes& changes);
    void keepWithinBudget(bool droppedSteps);

    SceneIndex index_;
    NodeSet selection_;
    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::size_t budget_;
    std::uint64_t revision_ = 0;
    std::uint64_t lastRevision_ = 0;
};

} // namespace lariat
