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

    /// `worker` has all but small jobs.
    explicit DepthRanks(Executor worker) : worker_(worker) {}
    ~DepthRanks() { progress_->cancel(); }
    DepthRanks(const DepthRanks&) = delete;
    DepthRanks& operator=(const DepthRanks&) = delete;

    [[nodiscard]] std::uint8_t of(NodeId object) const { return object < ranks_.size() ? ranks_[object] : 0; }

    /// Begins on the objects that are new or have changed. The others keep their ranks.
    void update(const SceneIndex& index, const NodeSet& changed);
    [[nodiscard]] bool working() const { return work_.valid(); }
    /// Takes the result, if that is ready, and gives the objects that have another rank now.
    [[nodiscard]] NodeSet collect();

private:
    Executor worker_;
    std::vector<std::uint8_t> ranks_;
    NodeSet unranked_;
    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    std::future<std::vector<std::uint8_t>> work_;
};

} // namespace lariat
