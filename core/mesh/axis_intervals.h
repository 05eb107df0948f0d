#pragma once

#include "core/math/float4.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lariat {

/// Sixteen floats, one for each axis of a pair of objects. The first three are the directions of one object's own box,
/// and the fifth to seventh those of the other's.
using PerAxis = std::array<Float4, 4>;

/// The interval that something covers on each axis.
struct AxisIntervals {
    PerAxis middle;
    PerAxis half;
};

inline Float4 abs4(Float4 value) {
    using Bits = std::int32_t __attribute__((vector_size(16)));
    return std::bit_cast<Float4>(std::bit_cast<Bits>(value) & 0x7fffffff);
}

/// No more than the distance between the two things. Below zero, no less than how deep they overlap.
[[gnu::always_inline]] inline float separation(const AxisIntervals& a, const AxisIntervals& b) {
    const auto gap = [&](int i) { return abs4(a.middle[i] - b.middle[i]) - a.half[i] - b.half[i]; };
    const auto squaredLength = [](Float4 gaps) { // along three axes at right angles
        const Float4 apart = max4(gaps, splat(0));
        const Float4 squares = apart * apart;
        return squares[0] + squares[1] + squares[2];
    };
    const Float4 first = gap(0);
    const Float4 second = gap(1);
    const Float4 most = max4(max4(first, second), max4(gap(2), gap(3)));
    const float widest = std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    const float diagonal = std::sqrt(std::max(squaredLength(first), squaredLength(second)));
    return widest > 0 ? std::max(widest, diagonal) : widest;
}

/// A linear map from space to the axes.
struct AxisProjection {
    std::array<PerAxis, 3> columns;

    [[nodiscard]] Float4 of(const glm::vec3& v, int i) const {
        return columns[0][i] * v.x + columns[1][i] * v.y + columns[2][i] * v.z;
    }
    [[nodiscard]] PerAxis of(const glm::vec3& v) const { return {of(v, 0), of(v, 1), of(v, 2), of(v, 3)}; }

    /// The intervals of a triangle, moved by `offset`.
    [[nodiscard]] AxisIntervals of(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                                   const PerAxis& offset) const {
        AxisIntervals intervals;
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            const std::array corners{of(a, i), of(b, i), of(c, i)};
            const Float4 low = min4(corners[0], min4(corners[1], corners[2]));
            intervals.half[i] = (max4(corners[0], max4(corners[1], corners[2])) - low) * 0.5F;
            intervals.middle[i] = low + intervals.half[i] + offset[i];
        }
        return intervals;
    }
};

} // namespace lariat
