#pragma once

#include "core/geometry/plane.h"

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

struct TriangleHit {
    double t;
    Vec3 weights; ///< of the three corners
};

/// Where the ray meets either side of a triangle. Edges count, so no ray slips between neighbours.
inline std::optional<TriangleHit> intersect(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
    constexpr double slack = 1e-9;
    const Vec3 ab = b - a;
    const Vec3 ac = c - a;
    const Vec3 across = glm::cross(ray.direction, ac);
    const double determinant = glm::dot(ab, across);
    if (determinant * determinant <= 1e-24 * glm::dot(ab, ab) * glm::dot(across, across)) {
        return std::nullopt; // seen edge on, or without area
    }
    const double scale = 1 / determinant;
    const Vec3 fromA = ray.origin - a;
    const Vec3 up = glm::cross(fromA, ab);
    const double u = glm::dot(fromA, across) * scale;
    const double v = glm::dot(ray.direction, up) * scale;
    if (glm::min(glm::min(u, v), 1 - u - v) < -slack) {
        return std::nullopt;
    }
    const double t = glm::dot(ac, up) * scale;
    return t >= ray.start && t <= ray.end ? std::optional(TriangleHit{t, {1 - u - v, u, v}}) : std::nullopt;
}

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
