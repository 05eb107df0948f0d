#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

// The area of a mesh's outline, in which what lies behind something else does not count again.

/// Seen from above.
[[nodiscard]] double footprintOf(const Geometry& geometry, const Mat3& linear);
/// Seen level, square to the longer side of the least rectangle around its footprint.
[[nodiscard]] double sideAreaOf(const Geometry& geometry, const Mat3& linear);

} // namespace lariat
