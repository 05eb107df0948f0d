#pragma once

#include "core/math/affine.h"

#include <array>
#include <cstdint>

namespace lariat {

/// A figure that the user has taken, as points in the world.
struct Measurement {
    enum Kind : std::uint8_t {
        Distance, ///< from the first point to the second
        Gap,      ///< the same, where those are the nearest points of two objects
        Angle,    ///< at the second point, between the other two
        Diameter  ///< a circle's centre, a point on it, and the one a quarter turn further
    };

    Kind kind = Distance;
    std::array<Vec3, 3> points{};
    std::array<std::uint32_t, 3> objects{~0U, ~0U, ~0U}; ///< the object that each point follows, or `none`

    [[nodiscard]] std::size_t pointCount() const { return kind == Distance || kind == Gap ? 2 : 3; }

    /// In metres, or degrees from 0 to 180.
    [[nodiscard]] double value() const {
        const Vec3 arm = points[0] - points[1];
        if (kind != Angle) {
            return glm::length(arm) * (kind == Diameter ? 2 : 1);
        }
        const Vec3 other = points[2] - points[1];
        return glm::degrees(std::atan2(glm::length(glm::cross(arm, other)), glm::dot(arm, other)));
    }
    bool operator==(const Measurement&) const = default;
};

} // namespace lariat
