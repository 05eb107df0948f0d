#pragma once

#include "core/math/triangle.h"

#include <initializer_list>
#include <span>

namespace lariat {

/// A flat convex polygon in space. With two corners it is a line, and with one a point.
class ConvexPolygon {
public:
    /// Each clip adds at most one corner. This is room for a square cut by a volume and a box, and for rounding.
    static constexpr std::size_t capacity = 32;

    ConvexPolygon() = default;
    ConvexPolygon(std::initializer_list<Vec3> corners) {
        for (const Vec3& corner : corners) {
            add(corner);
        }
    }

    /// Without repeated corners.
    explicit ConvexPolygon(const Triangle& triangle) {
        add(triangle[0]);
        if (triangle[1] != triangle[0]) {
            add(triangle[1]);
        }
        if (triangle[2] != triangle[1] && triangle[2] != triangle[0]) {
            add(triangle[2]);
        }
    }

    void add(const Vec3& corner) {
        if (size_ < capacity) {
            corners_[size_++] = corner;
        }
    }

    /// Keeps the part in `half` (Sutherland and Hodgman, 1974), and says whether there is any.
    bool clip(const Plane& half);

    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_.data(), size_}; }

private:
    std::array<Vec3, capacity> corners_;
    std::size_t size_ = 0;
};

/// The face of `box` that lies in `planesOf(box)[side]`.
[[nodiscard]] ConvexPolygon faceOf(const Box& box, int side);

} // namespace lariat
