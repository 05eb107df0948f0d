#pragma once

#include "core/document/edit.h"

namespace lariat {

/// A document's steps, and how many of them are in effect. Copies are cheap and independent.
class History {
public:
    /// Holds the values of the other side of one edit, so undo and redo are the same exchange.
    struct Entry {
        QString label;
        ScenePatch patch;
        NodeSet selection;
        std::uint64_t revision = 0;
        FaceSet faces{};                                 ///< the selected ones
        std::optional<std::optional<Section>> section{}; ///< only if the step changes it
        NodeSet nodes{};                                 ///< live on one side only
        IdSet meshes{};                                  ///< in use on one side only
        std::size_t bytes = 0;                           ///< that forgetting it would free
        std::size_t selected = 0;                        ///< how many nodes, on the fuller side

        // For recipes.
        StepPtr step{};                   ///< as in `Edit`
        StepPtr again{};                  ///< as in `Edit`
        std::optional<NodeSet> subject{}; ///< as in `Edit`
        std::vector<StepPtr> outputs{};   ///< the steps that wrote files after this one

        [[nodiscard]] bool edits() const { return !patch.empty() || section; }
    };

    /// Old steps are forgotten once all hold more than `budget` bytes. The newest always stays.
    explicit History(std::size_t budget) : budget_(budget) {}

    [[nodiscard]] std::size_t size() const { return steps_.size(); }
    /// The steps from this one on are undone.
    [[nodiscard]] std::size_t done() const { return done_; }
    [[nodiscard]] const Entry& operator[](std::size_t number) const { return *steps_[number]; }
    /// A step that no copy of the history shares.
    Entry& writable(std::size_t number);
    void setDone(std::size_t count) { done_ = count; }

    /// Puts `step` after those that are done, in place of the undone ones. A step of the selection alone leaves the
    /// undone edits to be redone after it, so that a stray click loses no work. Returns whether any edit was forgotten.
    bool add(std::shared_ptr<Entry> step);

    /// Remembers a step that wrote a file, with the last step that is in effect.
    void addOutput(const StepPtr& step) { (done_ == 0 ? firstOutputs_ : writable(done_ - 1).outputs).push_back(step); }
    /// Those before the first step.
    [[nodiscard]] const std::vector<StepPtr>& firstOutputs() const { return firstOutputs_; }
    /// Whether old steps have been forgotten.
    [[nodiscard]] bool isCutShort() const { return cutShort_; }

private:
    std::vector<std::shared_ptr<Entry>> steps_;
    std::size_t done_ = 0;
    std::size_t budget_;
    std::vector<StepPtr> firstOutputs_;
    bool cutShort_ = false;
};

} // namespace lariat
