#pragma once

#include "core/math/plane.h"

namespace lariat {

/// The points `origin + t * direction` for t from `start` to `end`. The direction has any length but zero.
struct Ray {
    Vec3 origin{0.0};
    Vec3 direction{0, 0, -1};
    double start = 0;
    double end = infinity;

    [[nodiscard]] Vec3 at(double t) const { return origin + direction * t; }

    /// Shortens the ray to its part in `half`, which may leave `start` past `end`.
    void clip(const Plane& half) {
        const double rate = glm::dot(half.normal, direction);
        if (rate > 0) {
            start = glm::max(start, -half(origin) / rate);
        } else if (rate < 0) {
            end = glm::min(end, -half(origin) / rate);
        } else if (half(origin) < 0) {
            start = infinity;
            end = -infinity;
        }
    }
};

/// The fraction of the way from `a` to `b` at which that segment is nearest to `point`.
template <class Point>
double nearestFraction(const Point& a, const Point& b, const Point& point) {
    const double squared = glm::dot(b - a, b - a);
    return squared > 0 ? glm::clamp(glm::dot(point - a, b - a) / squared, 0.0, 1.0) : 0.0;
}

template <class Point>
double distanceToSegment(const Point& a, const Point& b, const Point& point) {
    return glm::distance(point, a + (b - a) * nearestFraction(a, b, point));
}

} // namespace lariat
