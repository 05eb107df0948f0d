#pragma once

#include <glm/glm.hpp>

#include <limits>
#include <optional>
#include <span>

namespace lariat {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

/// Coordinates past this are refused, so that their squares stay within a float.
inline constexpr double largestCoordinate = 1e15;

/// For hot loops: `glm::abs` branches on each sign, and the processor cannot guess those.
inline Vec3 magnitudes(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

inline double maxComponent(const Vec3& v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

/// Twice the area of the triangle that two vectors span, positive if the second lies to the left.
inline double cross2(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// Whether `v` is finite and within `largestCoordinate`.
inline bool inRange(const Vec3& v) {
    return glm::all(glm::lessThanEqual(magnitudes(v), Vec3(largestCoordinate)));
}

/// The step between floats of this size: twice as far as storing a coordinate can move it. Every allowance for
/// rounding is a multiple of this.
inline double roundingAt(double magnitude) {
    return std::numeric_limits<float>::epsilon() * magnitude;
}

/// `value` as a float, or NaN if no float holds it.
inline float toFloat(double value) {
    using Float = std::numeric_limits<float>;
    return std::abs(value) <= Float::max() ? static_cast<float>(value) : Float::quiet_NaN();
}

/// Any affine map: it may shear, mirror or flatten.
struct Affine {
    Mat3 linear{1.0};
    Vec3 translation{0.0};

    static Affine translate(const Vec3& offset) { return {Mat3(1.0), offset}; }
    static Affine scale(const Vec3& by) { return {Mat3(by.x, 0, 0, 0, by.y, 0, 0, 0, by.z), Vec3(0.0)}; }
    /// Applies `linear` with `pivot` staying where it is.
    static Affine about(const Vec3& pivot, const Mat3& linear) { return {linear, pivot - linear * pivot}; }

    Vec3 operator*(const Vec3& point) const { return linear * point + translation; }
    Affine operator*(const Affine& inner) const { return {linear * inner.linear, *this * inner.translation}; }
    bool operator==(const Affine&) const = default;

    [[nodiscard]] bool mirrors() const { return glm::determinant(linear) < 0; }
    /// The length of the longest transformed axis.
    [[nodiscard]] double largestScale() const { return std::sqrt(maxComponent(squaredScales())); }
    [[nodiscard]] bool inRange() const {
        return lariat::inRange(linear[0]) && lariat::inRange(linear[1]) && lariat::inRange(linear[2]) &&
               lariat::inRange(translation);
    }

    /// The inverse, unless the map flattens space, or so nearly that an inverse would be noise.
    [[nodiscard]] std::optional<Affine> inverse() const {
        const double determinant = glm::determinant(linear);
        const Vec3 squared = squaredScales();
        if (!(determinant * determinant > 1e-16 * squared.x * squared.y * squared.z)) {
            return std::nullopt;
        }
        const Mat3 inverted = glm::inverse(linear);
        return Affine{inverted, -(inverted * translation)};
    }

    /// Carries normals along, up to their length. It needs no inverse, so it serves flattened objects too.
    [[nodiscard]] Mat3 normalMatrix() const {
        const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
        return mirrors() ? -cofactors : cofactors;
    }

private:
    [[nodiscard]] Vec3 squaredScales() const {
        return {glm::dot(linear[0], linear[0]), glm::dot(linear[1], linear[1]), glm::dot(linear[2], linear[2])};
    }
};

/// Whether they differ by no more than arithmetic explains, also at survey coordinates.
inline bool nearlyEqual(const Affine& a, const Affine& b) {
    return Affine{a.linear - b.linear}.largestScale() <= 1e-9 * a.largestScale() &&
           glm::distance(a.translation, b.translation) <= 1e-7 + 1e-13 * glm::length(a.translation);
}

/// No length grows by more than this under `linear` (Gershgorin's bound). Without shear it is the largest scale.
inline double largestStretch(const Mat3& linear) {
    const Mat3 products = glm::transpose(linear) * linear;
    return std::sqrt(maxComponent(magnitudes(products[0]) + magnitudes(products[1]) + magnitudes(products[2])));
}

/// The mean of one or more points.
inline Vec3 centroidOf(std::span<const Vec3> points) {
    Vec3 sum(0.0);
    for (const Vec3& point : points) {
        sum += point - points.front();
    }
    return points.front() + sum / static_cast<double>(points.size());
}

/// The unit vector at a right angle to both, or zero if they are so nearly parallel that it would be noise.
inline Vec3 unitCross(const Vec3& a, const Vec3& b) {
    const Vec3 product = glm::cross(a, b);
    const double squared = glm::dot(product, product);
    return squared > 1e-18 * glm::dot(a, a) * glm::dot(b, b) ? product * (1 / std::sqrt(squared)) : Vec3(0.0);
}

/// `v` at length one, or `fallback` if it has no direction.
inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) {
    const double length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : fallback;
}

/// Some unit vector at a right angle to `v`, which must not be zero.
inline Vec3 perpendicularTo(const Vec3& v) {
    return glm::normalize(std::abs(v.x) > std::abs(v.z) ? Vec3(-v.y, v.x, 0) : Vec3(0, -v.z, v.y));
}

/// How far `point` lies along a direction that no model is built along: a key to sort by, with few ties.
inline double alongSkew(const Vec3& point) {
    return glm::dot(point, Vec3(0.4359, 0.5477, 0.7141));
}

inline Vec3 unitAxis(int axis) {
    return Mat3(1.0)[axis];
}

/// What floats hold of a point. GCC 12 drops the two casts when it vectorises them, so they go through memory.
inline Vec3 roundedToFloats(const Vec3& point) {
    const auto rounded = [](double value) {
        const volatile auto narrow = static_cast<float>(value);
        return double{narrow};
    };
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

} // namespace lariat
