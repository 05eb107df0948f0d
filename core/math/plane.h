#pragma once

#include "core/math/box.h"

#include <array>

namespace lariat {

/// A linear function of position; as a half-space, where it is not negative. The normal has any length, even none.
struct Plane {
    Vec3 normal;
    double offset;

    static Plane through(const Vec3& point, const Vec3& normal) { return {normal, -glm::dot(normal, point)}; }

    double operator()(const Vec3& point) const { return glm::dot(normal, point) + offset; }
    Plane operator-() const { return {-normal, -offset}; }
    Plane operator+(const Plane& other) const { return {normal + other.normal, offset + other.offset}; }
    Plane operator-(const Plane& other) const { return *this + -other; }
    Plane operator*(double factor) const { return {normal * factor, offset * factor}; }

    /// The same function of the points that `transform` takes in. It needs no inverse.
    [[nodiscard]] Plane before(const Affine& transform) const {
        return {normal * transform.linear, (*this)(transform.translation)};
    }
    /// How far the value strays from that at a box's centre, within the box of half-size `half`.
    [[nodiscard]] double spread(const Vec3& half) const { return glm::dot(magnitudes(normal), half); }
};

/// The half-spaces whose intersection is `box`: low x, high x, low y and so on.
inline std::array<Plane, 6> planesOf(const Box& box) {
    return {{{{1, 0, 0}, -box.min.x},
             {{-1, 0, 0}, box.max.x},
             {{0, 1, 0}, -box.min.y},
             {{0, -1, 0}, box.max.y},
             {{0, 0, 1}, -box.min.z},
             {{0, 0, -1}, box.max.z}}};
}

} // namespace lariat
