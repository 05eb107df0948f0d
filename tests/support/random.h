#pragma once

#include "core/math/decompose.h"

#include <random>

namespace lariat::test {

/// Seeded numbers that are the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    /// From 0 up to, and without, `limit`.
    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }
    bool chance(double probability) { return between(0, 1) < probability; }
    Vec3 point(double reach) { return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Mat3 rotation() {
        const Vec3 axis = point(1);
        return rotationAbout(axis, between(0, 6.283));
    }

private:
    std::mt19937_64 engine_;
};

} // namespace lariat::test
