#pragma once

#include "core/bvh/bvh.h"

#include <algorithm>
#include <bit>

namespace lariat {

/// Depth first, and the nearest lane of each node first: the walk behind rays and nearest neighbours.
///
/// `probe.lanesWithin(node, limit, distances)` gives the lanes that are no further than `limit`, and how far each is.
/// `probe.limit()` is asked again after each leaf. The walk stops, and returns true, when `visit(Bvh::Items)` does.
template <class Probe, class Visit>
bool walkInOrder(const Bvh& tree, const Probe& probe, const Visit& visit) {
    struct Pending {
        std::uint32_t node;
        std::uint32_t lane;
        float distance;
    };
    std::array<Pending, 3 * Bvh::maxDepth + 4> stack;
    std::size_t height = 0;
    float limit = probe.limit();
    const auto open = [&](std::uint32_t node) {
        Float4 distances;
        const std::size_t bottom = height;
        for (unsigned lanes = probe.lanesWithin(tree.node(node), limit, distances); lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            std::size_t place = height++;
            for (; place > bottom && stack[place - 1].distance < distances[lane]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {node, lane, distances[lane]};
        }
    };

    open(0);
    while (height > 0) {
        const Pending step = stack[--height];
        if (step.distance > limit) {
            continue;
        }
        const Bvh::Node& node = tree.node(step.node);
        if (step.lane < node.innerLanes) {
            open(node.firstChild + step.lane);
        } else if (visit(tree.items(node, step.lane))) {
            return true;
        } else {
            limit = probe.limit();
        }
    }
    return false;
}

/// A box made ready to measure its squared distance to the four boxes of a node.
class LaneBox {
public:
    LaneBox(const Box& box, const double& reach, const Vec3& centre)
        : low_(box.min - centre), high_(box.max - centre), reach_(reach) {}

    [[nodiscard]] float limit() const {
        return static_cast<float>(std::clamp(reach_ * reach_ * (1 + 1e-5), 1e-37, 1e37));
    }

    unsigned lanesWithin(const Bvh::Node& node, float limit, Float4& squared) const {
        const auto squaredGap = [&](int axis) {
            const Float4 gap =
                max4(max4(node.bounds[0][axis] - high_[axis], low_[axis] - node.bounds[1][axis]), splat(0));
            return gap * gap;
        };
        squared = squaredGap(0) + squaredGap(1) + squaredGap(2);
        return node.usedLanes & lanesWhere(squared < splat(limit));
    }

private:
    glm::vec3 low_;
    glm::vec3 high_;
    const double& reach_;
};

/// Calls `found(item)` for the items whose boxes may be within `reach` of `box`, about nearest first, until it returns
/// true. It may lower the reach as it goes.
template <class Found>
bool walkNearest(const Bvh& tree, const Box& box, const double& reach, const Found& found) {
    return !tree.empty() && walkInOrder(tree, LaneBox(box, reach, tree.centre()),
                                        [&](Bvh::Items items) { return std::ranges::any_of(items, found); });
}

} // namespace lariat
