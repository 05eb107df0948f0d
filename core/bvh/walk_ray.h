#pragma once

#include "core/bvh/walk_nearest.h"
#include "core/math/triangle.h"

#include <algorithm>

namespace lariat {

/// A ray made ready to test the four boxes of a node by their slabs (Kay and Kajiya, 1986). Its parameter counts from
/// the point nearest the tree's centre, so that floats suffice however far away the ray starts.
class LaneRay {
public:
    LaneRay(const Ray& ray, const Vec3& centre)
        : ray_(ray), base_(glm::dot(centre - ray.origin, ray.direction) / glm::dot(ray.direction, ray.direction)),
          start_(splat(local(ray.start))) {
        const Vec3 origin = ray.origin - centre + ray.direction * base_;
        for (int axis = 0; axis < 3; ++axis) {
            const auto rate = static_cast<float>(ray.direction[axis]);
            origin_[axis] = splat(static_cast<float>(origin[axis]));
            inverse_[axis] = splat(1 / std::copysign(std::max(std::abs(rate), 1e-30F), rate));
            entrySide_[axis] = std::signbit(rate) ? 1 : 0;
        }
    }

    [[nodiscard]] float limit() const { return local(ray_.end); }

    /// The lanes that the ray meets before `end`, and in `entry` where it enters each.
    unsigned lanesWithin(const Bvh::Node& node, float end, Float4& entry) const {
        const auto slab = [&](int axis, unsigned flip) {
            return (node.bounds[entrySide_[axis] ^ flip][axis] - origin_[axis]) * inverse_[axis];
        };
        entry = max4(max4(slab(0, 0), slab(1, 0)), max4(slab(2, 0), start_));
        const Float4 exit = min4(min4(slab(0, 1), slab(1, 1)), min4(slab(2, 1), splat(end)));
        return node.usedLanes & ~lanesWhere(exit < entry);
    }

private:
    [[nodiscard]] float local(double t) const { return static_cast<float>(std::clamp(t - base_, -1e30, 1e30)); }

    const Ray& ray_;
    double base_;
    Float4 start_;
    std::array<Float4, 3> origin_;
    std::array<Float4, 3> inverse_;
    std::array<unsigned, 3> entrySide_;
};

/// Calls `visit(Bvh::Items)` for the leaves along `ray`, nearest first. It may shorten the ray as it finds hits.
template <class Visit>
void walkRay(const Bvh& tree, const Ray& ray, const Visit& visit) {
    if (!tree.empty()) {
        walkInOrder(tree, LaneRay(ray, tree.centre()), [&](Bvh::Items items) {
            visit(items);
            return false;
        });
    }
}

/// Calls `visit(item, TriangleHit)` wherever `ray` meets `triangleOf(item)`. It may shorten the ray.
template <class TriangleOf, class Visit>
void forEachHit(const Bvh& tree, const Ray& ray, const TriangleOf& triangleOf, const Visit& visit) {
    walkRay(tree, ray, [&](Bvh::Items items) {
        for (const std::uint32_t item : items) {
            if (const std::optional<TriangleHit> hit = intersect(ray, triangleOf(item))) {
                visit(item, *hit);
            }
        }
    });
}

/// Along no edge or face that a model is likely to have, for rays that count crossings.
inline constexpr std::array<Vec3, 5> skewDirections{{{0.5377, 0.3188, 0.7806},
                                                     {-0.7171, 0.6302, -0.2975},
                                                     {0.2731, -0.8655, -0.4199},
                                                     {-0.3517, -0.4621, 0.8141},
                                                     {0.8311, 0.1733, -0.5284}}};

} // namespace lariat
