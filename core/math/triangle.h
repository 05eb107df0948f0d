#pragma once

#include "core/math/ray.h"

#include <algorithm>
#include <array>
#include <optional>

namespace lariat {

struct Interval {
    double low;
    double high;
};

/// The distance between two intervals; less than zero by how far one must move to clear the other.
inline double separation(const Interval& a, const Interval& b) {
    return std::max(a.low - b.high, b.low - a.high);
}

/// Three corners, anticlockwise from the front. With two of them equal it is a line, and with three a point.
struct Triangle {
    std::array<Vec3, 3> corners;

    const Vec3& operator[](std::size_t i) const { return corners[i]; }
    Triangle operator+(const Vec3& by) const { return {{corners[0] + by, corners[1] + by, corners[2] + by}}; }

    /// From corner `i` to the next.
    [[nodiscard]] Vec3 edge(int i) const { return corners[(i + 1) % 3] - corners[i]; }
    [[nodiscard]] Vec3 longestEdge() const {
        return std::ranges::max({edge(0), edge(1), edge(2)}, {}, [](const Vec3& v) { return glm::dot(v, v); });
    }
    /// Its length is twice the area.
    [[nodiscard]] Vec3 scaledNormal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
    /// Of length one, or zero if it has no area.
    [[nodiscard]] Vec3 normal() const { return unitCross(corners[1] - corners[0], corners[2] - corners[0]); }
    [[nodiscard]] double area() const { return glm::length(scaledNormal()) / 2; }
    [[nodiscard]] Vec3 centroid() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }
    [[nodiscard]] Box bounds() const {
        return {glm::min(glm::min(corners[0], corners[1]), corners[2]),
                glm::max(glm::max(corners[0], corners[1]), corners[2])};
    }
    /// The values that the dot product with `axis` takes on it.
    [[nodiscard]] Interval along(const Vec3& axis) const {
        const double a = glm::dot(corners[0], axis);
        const double b = glm::dot(corners[1], axis);
        const double c = glm::dot(corners[2], axis);
        return {std::min(a, std::min(b, c)), std::max(a, std::max(b, c))};
    }
    /// The point with these barycentric coordinates.
    [[nodiscard]] Vec3 at(const Vec3& weights) const {
        return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
    }

    /// The barycentric coordinates of its closest point to `point`: the foot in its plane, or else a point of an edge
    /// that the foot lies beyond (Ericson, Real-Time Collision Detection, 5.1.5).
    [[nodiscard]] Vec3 closestWeights(const Vec3& point) const;
    [[nodiscard]] double squaredDistance(const Vec3& point) const {
        const Vec3 offset = point - at(closestWeights(point));
        return glm::dot(offset, offset);
    }
};

inline Triangle operator*(const Affine& by, const Triangle& triangle) {
    return {{by * triangle[0], by * triangle[1], by * triangle[2]}};
}

// In a large source GCC would otherwise call even the cross products, which slows simplifying.
[[gnu::flatten]] inline Vec3 Triangle::closestWeights(const Vec3& point) const {
    const Vec3 ab = corners[1] - corners[0];
    const Vec3 ac = corners[2] - corners[0];
    const Vec3 up = glm::cross(ab, ac);
    Vec3 foot(-1.0); // without an area, every edge is tried
    if (const double squared = glm::dot(up, up); squared > 1e-24 * glm::dot(ab, ab) * glm::dot(ac, ac)) {
        const Vec3 across = glm::cross(up, point - corners[0]) / squared;
        const double ofB = glm::dot(across, ac);
        const double ofC = -glm::dot(across, ab);
        foot = {1 - ofB - ofC, ofB, ofC};
    }
    Vec3 weights = foot;
    double least = infinity;
    for (int opposite = 0; opposite < 3; ++opposite) {
        if (foot[opposite] < 0) {
            const int from = (opposite + 1) % 3;
            const int to = (opposite + 2) % 3;
            const double share = nearestFraction(corners[from], corners[to], point);
            if (const Vec3 gap = corners[from] + edge(from) * share - point; glm::dot(gap, gap) < least) {
                least = glm::dot(gap, gap);
                weights[opposite] = 0;
                weights[from] = 1 - share;
                weights[to] = share;
            }
        }
    }
    return weights;
}

struct TriangleHit {
    double t;
    Vec3 weights;    ///< barycentric
    bool fromBehind; ///< the ray meets the back, as one does that leaves a solid
};

/// Where the ray meets either side of a triangle (Möller and Trumbore, 1997). Edges count, so no ray slips between
/// neighbours.
inline std::optional<TriangleHit> intersect(const Ray& ray, const Triangle& triangle) {
    constexpr double slack = 1e-9;
    const Vec3 ab = triangle[1] - triangle[0];
    const Vec3 ac = triangle[2] - triangle[0];
    const Vec3 across = glm::cross(ray.direction, ac);
    const double determinant = glm::dot(ab, across);
    if (determinant * determinant <= 1e-24 * glm::dot(ab, ab) * glm::dot(across, across)) {
        return std::nullopt; // seen edge on, or without area
    }
    const double scale = 1 / determinant;
    const Vec3 fromA = ray.origin - triangle[0];
    const Vec3 up = glm::cross(fromA, ab);
    const double u = glm::dot(fromA, across) * scale;
    const double v = glm::dot(ray.direction, up) * scale;
    if (glm::min(glm::min(u, v), 1 - u - v) < -slack) {
        return std::nullopt;
    }
    const double t = glm::dot(ac, up) * scale;
    return t >= ray.start && t <= ray.end ? std::optional(TriangleHit{t, {1 - u - v, u, v}, determinant < 0})
                                          : std::nullopt;
}

} // namespace lariat
