#pragma once

#include "core/spatial/snap/round.h"

#include <array>
#include <vector>

namespace lariat {

/// The most that one facet of something round may turn, in radians. An octagon is round and a hexagon is not.
inline constexpr double widestFacet = glm::radians(46.0);

/// A way around what may be a hole or a shaft, in the world.
struct Lap {
    /// A corner of a rim, given twice, or the ends of an edge along a wall.
    using Station = std::array<Vec3, 2>;

    enum Along { Rim, Wall };

    Along along;
    double rounding; ///< how far floats may have moved a point
    std::vector<Station> stations{};
    std::size_t start = 0; ///< it began between this station and the one before
    bool closed = false;
};

struct Arc {
    Round round;
    double sweep; ///< in radians
};

/// The circle of the whole lap, or else that of the longest stretch from its start, if that is plainly an arc.
[[nodiscard]] std::optional<Arc> arcOf(const Lap& lap);

} // namespace lariat
