#include "render/scene/culling.h"

#include "core/spatial/region/volume.h"

#include <queue>

namespace lariat {
namespace {

/// What is around the eye has no size on screen, and counts as this.
constexpr double mostPixels = 8000;

class Culler {
public:
    Culler(const GpuScene& scene, const SlotSet& slots, const Look& look, const CullingEffort& effort)
        : scene_(scene), slots_(slots), view_(look.view), volume_(look.view, look.area(), look.section),
          effort_(effort), finestPixels_(effort.finestShare * glm::length(look.area().size())) {}

    std::vector<SeenCluster> cull() {
        for (const Batch& batch : scene_.batches()) {
            consider(batch, batch.root(), effort_.toView ? volume_.tests() : 0);
        }
        for (const std::size_t most = seen_.size() + toCut_.size() + effort_.mostClusters; !toCut_.empty();) {
            const Candidate next = toCut_.top();
            toCut_.pop();
            if (seen_.size() + toCut_.size() >= most) {
                seen_.push_back(next.seen);
                continue;
            }
            for (const Cluster& half : Cluster{next.seen.slots, next.number}.halves()) {
                consider(*next.seen.batch, half, next.open);
            }
        }
        std::ranges::sort(seen_, {}, [](const SeenCluster& seen) { return seen.batch->firstSlot + seen.slots.begin; });
        return std::move(seen_);
    }

private:
    struct Candidate {
        double gain; ///< by which it has its turn
        SeenCluster seen;
        std::size_t number;
        Tests open;

        bool operator<(const Candidate& other) const { return gain < other.gain; }
    };

    /// Those of `tests` that the box neither passes nor fails. Nothing if it fails one.
    [[nodiscard]] std::optional<Tests> openTests(const Box& box, Tests tests) const {
        for (Tests rest = tests; rest != 0; rest &= rest - 1) {
            const int number = std::countr_zero(rest);
            const double height = volume_.plane(number)(box.centre());
            const double spread = volume_.plane(number).spread(box.size() * 0.5);
            const double rounding = 1e-6 * spread + 1e-14 * std::abs(volume_.plane(number).offset);
            if (height < -spread - rounding) {
                return std::nullopt;
            }
            tests &= height >= spread ? ~(1U << number) : tests;
        }
        return tests;
    }

    void consider(const Batch& batch, const Cluster& cluster, Tests tests) {
        const std::uint32_t members = slots_.countIn(batch, cluster.slots);
        if (members == 0) {
            return;
        }
        const ClusterBounds bounds = batch.boundsOf(scene_.scene(), cluster);
        const std::optional<Tests> open = openTests(bounds.box, tests);
        if (!open) {
            return;
        }
        // What is dragged may come into view from behind the eye.
        const double depth =
            effort_.toView ? view_.depth(bounds.box.centre()) : std::abs(view_.depth(bounds.box.centre()));
        const double reach = glm::dot(magnitudes(view_.axes()[2]), bounds.box.size()) / 2;
        const Vec3& eye = view_.camera().eye;
        const double leastInView =
            glm::distance(eye, glm::clamp(eye, bounds.box.min, bounds.box.max)) * depthPerDistance_;
        const double pixel = view_.pixelSize(std::max({depth - reach, leastInView, view_.camera().nearDepth}));
        const double scale = std::min(1 / pixel, mostPixels / bounds.size);
        const SeenCluster seen{&batch, cluster.slots, members, toFloat(bounds.size * scale),
                               toFloat(bounds.girth * scale)};

        const std::size_t primitives = seen.primitives();
        const std::size_t unwanted = cluster.slots.size() - members;
        const bool crosses = *open != 0 && bounds.box.diagonal() > finestPixels_ * pixel;
        const bool isDeep = effort_.byDepth && view_.pixelSize(depth + reach) > 2 * pixel;
        const bool isSparse = 8 * unwanted > members && primitives * unwanted > effort_.grain * cluster.slots.size();
        if (cluster.slots.size() > 1 && primitives > effort_.grain && (crosses || isDeep || isSparse)) {
            const double gain =
                effort_.byDepth ? double{seen.size} * cluster.slots.size() : static_cast<double>(primitives);
            toCut_.push({gain, seen, cluster.number, *open});
        } else {
            seen_.push_back(seen);
        }
    }

    const GpuScene& scene_;
    const SlotSet& slots_;
    const View& view_;
    Volume volume_;
    CullingEffort effort_;
    double finestPixels_;
    double depthPerDistance_ = 1 / glm::length(view_.ray(Vec2(0.0)).direction); ///< at the least: in a corner
    std::priority_queue<Candidate> toCut_;
    std::vector<SeenCluster> seen_;
};

} // namespace

std::vector<SeenCluster> clustersInView(const GpuScene& scene, const SlotSet& slots, const Look& look,
                                        const CullingEffort& effort) {
    return Culler(scene, slots, look, effort).cull();
}

} // namespace lariat
