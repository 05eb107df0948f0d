#include "render/scene/depth_ranks.h"

#include "core/spatial/clash/relations.h"

#include <QDeadlineTimer>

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

bool isSmallJob(const Scene& scene, const NodeSet& objects) {
    std::size_t work = 0;
    return std::ranges::all_of(objects, [&](NodeId id) {
        work += 50 + scene.geometry(id).primitiveCount();
        return work <= 10'000;
    });
}

} // namespace

class DepthRanks::Job {
public:
    Job(std::vector<std::uint8_t> before, NodeSet objects) : ranks(std::move(before)), objects_(std::move(objects)) {}

    /// Returns whether it is done.
    bool proceed(const SceneIndex& index, const QDeadlineTimer& deadline) {
        if (!objects_.empty()) {
            for (const NodeId id : objects_) {
                left_.emplace_back(index.scene().looseBounds(id).diagonal(), ~id);
            }
            std::ranges::sort(left_);
            ranks.resize(index.scene().idLimit());
            ranked_ = index.objects() - std::exchange(objects_, {});
        }
        for (; !left_.empty() && !deadline.hasExpired(); left_.pop_back()) {
            const NodeId id = ~left_.back().second;
            ranks[id] = freeRank(index, id, ranked_, ranks, progress);
            ranked_.insert(id);
        }
        return left_.empty();
    }

    std::vector<std::uint8_t> ranks;
    Progress progress;

private:
    NodeSet objects_; ///< until they are sorted
    /// The largest, and then the lowest id, is last. So as a rule the smaller of two objects is the one that shows.
    std::vector<std::pair<float, NodeId>> left_;
    NodeSet ranked_;
};

void DepthRanks::drop() {
    if (job_) {
        job_->progress.cancel();
    }
    job_.reset();
    stretch_ = {};
}

void DepthRanks::update(const SceneIndex& index, const NodeSet& changed) {
    drop();
    unranked_ = (unranked_ | changed) & index.objects();
    if (unranked_.empty()) {
        return;
    }
    job_ = std::make_shared<Job>(ranks_, unranked_);
    if (isSmallJob(index.scene(), unranked_)) {
        stretch_ = startWork(Executor::Caller, [&] { return job_->proceed(index, QDeadlineTimer::Forever); });
    }
}

void DepthRanks::proceed(const SceneIndex& index) {
    constexpr std::chrono::milliseconds moment(200);
    if (job_ && !stretch_.valid()) {
        stretch_ = startWork(Executor::Pool, [=, job = job_] { return job->proceed(index, QDeadlineTimer(moment)); });
    }
}

NodeSet DepthRanks::collect() {
    NodeSet changed;
    if (isReady(stretch_) && stretch_.get()) {
        for (const NodeId id : std::exchange(unranked_, {})) {
            if (job_->ranks[id] != of(id)) {
                changed.insert(id);
            }
        }
        ranks_ = std::move(job_->ranks);
        job_.reset();
    }
    return changed;
}

} // namespace lariat
