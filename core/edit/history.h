#pragma once

#include "core/edit/edit.h"
#include "core/scene/scene_index.h"

#include <deque>

namespace lariat {

/// What one step, or a run of undos, changed.
struct Changes {
    bool everything = false; ///< another document: old ids mean nothing
    bool outline = false;    ///< names, hierarchy or states
    bool picture = false;    ///< anything that is drawn
    bool selection = false;
    bool sets = false;

    static Changes all() { return {true, true, true, true, true}; }
    bool operator==(const Changes&) const = default;
};

/// A scene, its selection, and the steps that led there. Copies are cheap and independent, so a long step can be taken
/// on a copy in another thread.
class History {
public:
    static constexpr std::size_t defaultBudget = std::size_t{1} << 30;

    /// Old steps are forgotten once they hold more than `budget` bytes. The newest always stays.
    explicit History(std::size_t budget = defaultBudget) : budget_(budget) {}

    [[nodiscard]] const SceneIndex& index() const { return index_; }
    [[nodiscard]] const Scene& scene() const { return index_.scene(); }
    [[nodiscard]] const NodeSet& selection() const { return selection_; }
    /// Names the scene's present content. Undo brings the old name back, and selecting does not change it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] std::size_t stepCount() const { return steps_.size(); }
    [[nodiscard]] const QString& stepLabel(std::size_t step) const { return steps_[step]->label; }
    /// How many steps are in effect. The others can be redone.
    [[nodiscard]] std::size_t stepsDone() const { return done_; }

    /// Starts over with another scene and no steps.
    void reset(SceneIndex index, const NodeSet& selection);
    /// Makes `edit` one step, unless it changes nothing. An edit of the selection alone leaves the undone edits to be
    /// redone after it, so that a stray click loses no work.
    Changes apply(Edit edit);
    /// Undoes or redoes until `stepsDone()` is `count`.
    Changes goTo(std::size_t count);

    /// About how many nodes an edit of the selection, or `goTo(count)`, would have to work on.
    [[nodiscard]] std::size_t costOfEdit() const { return selection_.size() + index_.editedCount(); }
    [[nodiscard]] std::size_t costOfGoingTo(std::size_t count) const;

private:
    /// Holds the values of the other side of the step, so undo and redo are the same exchange.
    struct Step {
        QString label;
        ScenePatch patch;
        NodeSet selection;
        std::uint64_t revision = 0;
        IdSet meshes{}; ///< in use on one side only
        std::size_t bytes = 0;
        std::size_t nodes = 0; ///< selected on the fuller side
    };

    void exchange(Step& step, Changes& changes);
    void keepWithinBudget(bool droppedSteps);

    SceneIndex index_;
    NodeSet selection_;
    std::deque<std::shared_ptr<Step>> steps_; ///< copied on write
    std::size_t done_ = 0;
    std::size_t budget_;
    std::uint64_t revision_ = 0;
    std::uint64_t lastRevision_ = 0;
};

} // namespace lariat
