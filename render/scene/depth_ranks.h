#pragma once

#include "core/base/progress.h"
#include "core/spatial/scene_index.h"
#include "render/scene/work.h"

namespace lariat {

/// Gives objects whose faces lie on each other different ranks, by greedy colouring. Each rank lifts an object toward
/// the eye by a little more than the rasteriser errs, so that one of the faces shows whole and the two do not speckle.
class DepthRanks {
public:
    static constexpr std::uint8_t highest = 15;

    DepthRanks() = default;
    ~DepthRanks() { drop(); }
    DepthRanks(const DepthRanks&) = delete;
    DepthRanks& operator=(const DepthRanks&) = delete;

    [[nodiscard]] std::uint8_t of(NodeId object) const { return object < ranks_.size() ? ranks_[object] : 0; }

    /// These objects are new or have changed, and the others keep their ranks. If they are few, they are ranked at
    /// once.
    void update(const SceneIndex& index, const NodeSet& changed);
    [[nodiscard]] bool pending() const { return job_ != nullptr; }
    /// Has another thread go on for a moment, so that the work stops soon after there is something better to do.
    void proceed(const SceneIndex& index);
    /// Once all are ranked, gives those that have another rank now.
    [[nodiscard]] NodeSet collect();

private:
    class Job;

    void drop();

    std::vector<std::uint8_t> ranks_;
    NodeSet unranked_;
    std::shared_ptr<Job> job_;
    std::future<bool> stretch_; ///< whether it was the last
};

} // namespace lariat
