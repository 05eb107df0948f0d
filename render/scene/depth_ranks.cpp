#include "render/scene/depth_ranks.h"

#include "core/spatial/clash/relations.h"

namespace lariat {
namespace {

/// Bounds the work in a pile. An object's nearest neighbours come first.
constexpr std::size_t mostNeighbours = 64;

/// The lowest that none of the `ranked` objects that lie on it has.
std::uint8_t freeRank(const SceneIndex& index, NodeId object, const NodeSet& ranked,
                      std::span<const std::uint8_t> ranks, const Progress& progress) {
    std::vector<NodeId> neighbours;
    index.walkNearest(index.scene().looseBounds(object), duplicateTolerance, ranked, [&](NodeId other) {
        neighbours.push_back(other);
        return neighbours.size() == mostNeighbours;
    });
    std::uint8_t rank = 0;
    const auto hasIt = [&](NodeId other) {
        return ranks[other] == rank && facesCoincide(index.scene(), object, other, progress);
    };
    while (rank < DepthRanks::highest && std::ranges::any_of(neighbours, hasIt)) {
        ++rank;
    }
    return rank;
}

/// Largest first, so that as a rule the smaller of two objects is the one that shows.
std::vector<std::uint8_t> rankedAnew(const SceneIndex& index, const NodeSet& objects, std::vector<std::uint8_t> ranks,
                                     Progress& progress) {
    std::vector<std::pair<float, NodeId>> bySize;
    for (const NodeId id : objects) {
        bySize.emplace_back(-index.scene().looseBounds(id).diagonal(), id);
    }
    std::ranges::sort(bySize);
    ranks.resize(index.scene().idLimit());
    NodeSet ranked = index.objects() - objects;
    for (const auto& [size, id] : bySize) {
        progress.report(0);
        ranks[id] = freeRank(index, id, ranked, ranks, progress);
        ranked.insert(id);
    }
    return ranks;
}

bool isSmallJob(const Scene& scene, const NodeSet& objects) {
    std::size_t work = 0;
    return std::ranges::all_of(objects, [&](NodeId id) {
        work += 50 + scene.geometry(id).primitiveCount();
        return work <= 10'000;
    });
}

} // namespace

void DepthRanks::update(const SceneIndex& index, const NodeSet& changed) {
    progress_->cancel();
    progress_ = std::make_shared<Progress>();
    unranked_ = (unranked_ | changed) & index.objects();
    work_ = {};
    if (!unranked_.empty()) {
        work_ = startWork(isSmallJob(index.scene(), unranked_) ? Executor::Caller : worker_,
                          [index, objects = unranked_, ranks = ranks_, progress = progress_] {
                              progress->report(0);
                              return rankedAnew(index, objects, ranks, *progress);
                          });
    }
}

NodeSet DepthRanks::collect() {
    NodeSet changed;
    if (isReady(work_)) {
        std::vector<std::uint8_t> ranks = work_.get();
        for (const NodeId id : std::exchange(unranked_, {})) {
            if (ranks[id] != of(id)) {
                changed.insert(id);
            }
        }
        ranks_ = std::move(ranks);
    }
    return changed;
}

} // namespace lariat
