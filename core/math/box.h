#pragma once

#include "core/math/affine.h"

#include <limits>

namespace lariat {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// How a shape lies relative to a region.
enum class Overlap { Outside, Crossing, Inside };

/// A closed axis-aligned box, empty until something is added.
template <int Dimensions>
struct Extent {
    using Point = glm::vec<Dimensions, double>;

    Point min{infinity};
    Point max{-infinity};

    static Extent around(const Point& centre, const Point& half) { return {centre - half, centre + half}; }

    void add(const Point& point) { add(Extent{point, point}); }
    void add(const Extent& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    [[nodiscard]] bool empty() const { return !glm::all(glm::lessThanEqual(min, max)); }
    [[nodiscard]] bool inRange() const { return lariat::inRange(min) && lariat::inRange(max); }
    [[nodiscard]] Point centre() const { return (min + max) * 0.5; }
    [[nodiscard]] Point size() const { return max - min; }
    /// Its largest coordinate, without the sign.
    [[nodiscard]] double magnitude() const { return maxComponent(glm::max(-min, max)); }
    [[nodiscard]] double diagonal() const { return empty() ? 0 : glm::length(size()); }
    [[nodiscard]] bool contains(const Point& point) const { return meets(Extent{point, point}); }
    [[nodiscard]] bool meets(const Extent& other) const {
        return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
    }
    [[nodiscard]] Extent intersected(const Extent& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    [[nodiscard]] Extent grown(double margin) const { return {min - margin, max + margin}; }
    /// Bit `a` of `index` chooses the high side on axis `a`.
    [[nodiscard]] Point corner(int index) const {
        Point point = min;
        for (int axis = 0; axis < Dimensions; ++axis) {
            point[axis] = (index >> axis & 1) != 0 ? max[axis] : min[axis];
        }
        return point;
    }
    bool operator==(const Extent&) const = default;
};

using Rect = Extent<2>;
using Box = Extent<3>;

/// The smallest axis-aligned box around the transformed `box`.
inline Box transformed(const Box& box, const Affine& transform) {
    const Vec3 half = box.size() * 0.5;
    const Mat3& m = transform.linear;
    return Box::around(transform * box.centre(),
                       magnitudes(m[0]) * half.x + magnitudes(m[1]) * half.y + magnitudes(m[2]) * half.z);
}

/// Maps the cube from (0, 0, 0) to (1, 1, 1) onto `box`.
inline Affine unitCubeTo(const Box& box) {
    return {Affine::scale(box.size()).linear, box.min};
}

struct Sphere {
    Vec3 centre{0.0};
    double radius = 0;
};

/// The smallest sphere about the centre of the transformed `box` that holds its corners.
inline Sphere sphereAround(const Box& box, const Affine& transform) {
    double squared = 0;
    for (int corner = 0; corner < 4; ++corner) { // the other four lie opposite these
        const Vec3 reach = transform.linear * (box.corner(corner) - box.centre());
        squared = glm::max(squared, glm::dot(reach, reach));
    }
    return {transform * box.centre(), std::sqrt(squared)};
}

} // namespace lariat
