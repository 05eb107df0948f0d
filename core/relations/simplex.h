#pragma once

#include "core/relations/relations.h"

namespace lariat::relations {

/// A triangle; with two equal corners a line, and with three a point.
using Simplex = std::array<Vec3, 3>;

struct Interval {
    double low;
    double high;
};

/// The values that the dot product with `axis` takes on the simplex.
inline Interval extentAlong(const Simplex& simplex, const Vec3& axis) {
    const double a = glm::dot(simplex[0], axis);
    const double b = glm::dot(simplex[1], axis);
    const double c = glm::dot(simplex[2], axis);
    return {std::min(a, std::min(b, c)), std::max(a, std::max(b, c))};
}

/// The room between two intervals; less than zero by how far one must move to clear the other.
inline double roomBetween(const Interval& a, const Interval& b) {
    return std::max(a.low - b.high, b.low - a.high);
}

/// The direction at a right angle to both, or zero if they are so nearly parallel that it would be noise.
inline Vec3 across(const Vec3& a, const Vec3& b) {
    const Vec3 product = glm::cross(a, b);
    const double squared = glm::dot(product, product);
    return squared > 1e-18 * glm::dot(a, a) * glm::dot(b, b) ? product * (1 / std::sqrt(squared)) : Vec3(0.0);
}

/// Of length one, or zero if it has no area.
inline Vec3 normalOf(const Simplex& simplex) {
    return across(simplex[1] - simplex[0], simplex[2] - simplex[0]);
}

inline Vec3 centreOf(const Simplex& simplex) {
    return (simplex[0] + simplex[1] + simplex[2]) / 3.0;
}

/// The direction of its longest edge, or zero for a point.
[[nodiscard]] Vec3 lengthwise(const Simplex& simplex);

/// The nearest points of the two. If they are more than `limit` apart, it may give any length above that.
[[nodiscard]] Gap nearestPoints(const Simplex& a, const Simplex& b, double limit = infinity);

/// How far one must move to be clear of the other: at most zero if it is already, or if neither has area. It stops at
/// the first way out that is shorter than `least`.
[[nodiscard]] double depthOfCrossing(const Simplex& a, const Simplex& b, double least);

/// How far `a` can move along `direction` before it last comes within `slack` of `b`; less than zero if it never does.
[[nodiscard]] double lastContact(const Simplex& a, const Vec3& direction, const Simplex& b, double slack);

} // namespace lariat::relations
