#pragma once

#include "core/geometry/bvh.h"

#include <algorithm>
#include <bit>

namespace lariat {

/// A ray made ready to test the four boxes of a node. Its parameter counts from the point nearest the tree's
/// centre, so that floats suffice however far away the ray starts.
class LaneRay {
public:
    LaneRay(const Ray& ray, const Vec3& centre)
        : base_(glm::dot(centre - ray.origin, ray.direction) / glm::dot(ray.direction, ray.direction)),
          start_(splat(local(ray.start))) {
        const Vec3 origin = ray.origin - centre + ray.direction * base_;
        for (int axis = 0; axis < 3; ++axis) {
            const auto rate = static_cast<float>(ray.direction[axis]);
            origin_[axis] = splat(static_cast<float>(origin[axis]));
            inverse_[axis] = splat(1 / std::copysign(std::max(std::abs(rate), 1e-30F), rate));
            entrySide_[axis] = std::signbit(rate) ? 1 : 0;
        }
    }

    [[nodiscard]] float local(double t) const { return static_cast<float>(std::clamp(t - base_, -1e30, 1e30)); }

    /// The lanes that the ray meets before `end`, and in `entry` where it enters each.
    unsigned lanesMet(const Bvh::Node& node, float end, Float4& entry) const {
        const auto slab = [&](int axis, unsigned flip) {
            return (node.bounds[entrySide_[axis] ^ flip][axis] - origin_[axis]) * inverse_[axis];
        };
        entry = max4(max4(slab(0, 0), slab(1, 0)), max4(slab(2, 0), start_));
        const Float4 exit = min4(min4(slab(0, 1), slab(1, 1)), min4(slab(2, 1), splat(end)));
        return node.usedLanes & ~lanesLess(exit, entry);
    }

private:
    double base_;
    Float4 start_;
    std::array<Float4, 3> origin_;
    std::array<Float4, 3> inverse_;
    std::array<unsigned, 3> entrySide_;
};

/// Calls `visit(Bvh::Items)` for the leaves along `ray`, nearest first. It may shorten the ray as it finds hits.
template <class Visit>
void cast(const Bvh& tree, const Ray& ray, const Visit& visit) {
    if (tree.empty()) {
        return;
    }
    struct Pending {
        std::uint32_t node;
        std::uint32_t lane;
        float entry;
    };
    std::array<Pending, 3 * Bvh::maxDepth + 4> stack;
    std::size_t height = 0;
    const LaneRay laneRay(ray, tree.centre());
    float end = laneRay.local(ray.end);

    const auto open = [&](std::uint32_t node) {
        Float4 entry;
        const std::size_t bottom = height;
        for (unsigned lanes = laneRay.lanesMet(tree.node(node), end, entry); lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            std::size_t place = height++;
            for (; place > bottom && stack[place - 1].entry < entry[lane]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {node, lane, entry[lane]};
        }
    };
    open(0);
    while (height > 0) {
        const Pending step = stack[--height];
        if (step.entry > end) {
            continue;
        }
        const Bvh::Node& node = tree.node(step.node);
        if (step.lane < node.innerLanes) {
            open(node.firstChild + step.lane);
        } else {
            visit(tree.items(node, step.lane));
            end = laneRay.local(ray.end);
        }
    }
}

} // namespace lariat
