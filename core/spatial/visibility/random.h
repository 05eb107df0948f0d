#pragma once

#include "core/math/triangle.h"

#include <cstdint>
#include <numbers>

namespace lariat {

/// Random numbers (SplitMix64) that cost nothing to seed. Each piece of work has a generator of its own, so that a
/// result does not depend on the number of threads.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) { state_ = next(); }

    /// From 0 up to, and without, 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    std::size_t below(std::size_t limit) { return next() % limit; }

    Vec3 pointIn(const Box& box) { return box.min + box.size() * Vec3{fraction(), fraction(), fraction()}; }

    /// Uniform over its area (Turk, Graphics Gems, 1990).
    Vec3 pointOn(const Triangle& triangle) {
        const double along = std::sqrt(fraction());
        return triangle[0] + (triangle.edge(0) + triangle.edge(1) * fraction()) * along;
    }

    /// A unit vector.
    Vec3 direction() {
        const double y = 2 * fraction() - 1;
        const double angle = 2 * std::numbers::pi * fraction();
        const double radius = std::sqrt(1 - y * y);
        return {radius * std::cos(angle), y, radius * std::sin(angle)};
    }

    /// A cosine-weighted unit vector on the side of the unit `normal`.
    /// With a zero normal, all are as likely.
    Vec3 directionAbove(const Vec3& normal) { return unitOr(normal + direction(), normal); }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

} // namespace lariat
