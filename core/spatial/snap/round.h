#pragma once

#include "core/math/affine.h"

#include <span>

namespace lariat {

/// A circle in space, or the cylinder through it.
struct Round {
    Vec3 centre{0.0};
    Vec3 axis{0, 1, 0}; ///< of length one
    double radius = 0;
    std::uint32_t object = ~0U; ///< on which `Snapper::roundAt` found it

    /// From the axis to `point`, at a right angle.
    [[nodiscard]] Vec3 outTo(const Vec3& point) const { return point - centre - axis * glm::dot(point - centre, axis); }
    /// How far `point` lies outside the cylinder. It is negative inside.
    [[nodiscard]] double beyond(const Vec3& point) const { return glm::length(outTo(point)) - radius; }
};

// Both fit by least squares, and give nothing for points that settle no answer.

/// The circle nearest to `points`, which follow one another around it.
[[nodiscard]] std::optional<Round> fitCircle(std::span<const Vec3> points);
/// The cylinder nearest to `points`, whose axis is roughly `axis`.
[[nodiscard]] std::optional<Round> fitCylinder(std::span<const Vec3> points, const Vec3& axis);

} // namespace lariat
