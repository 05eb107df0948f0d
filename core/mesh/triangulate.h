#pragma once

#include "core/math/affine.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lariat {

/// Appends the triangles of one nearly planar polygon, as triples of places in `points`, wound as its first loop.
///
/// `points` holds the loops one after another, and `loopEnds` where each ends; if it is empty there is one loop. They
/// may be concave, touch, be joined by keyholes, repeat corners and run either way: what lies within an odd number of
/// them is covered. No corner is skipped for lying on a straight line, so neighbours meet. A polygon that crosses
/// itself or has no area still gets triangles that span its outline. The time is near linear.
void triangulate(std::span<const Vec3> points, std::span<const std::uint32_t> loopEnds,
                 std::vector<std::uint32_t>& triangles);

/// The normal of a loop, on the side from which it runs anticlockwise. Its length is twice the area.
[[nodiscard]] Vec3 loopNormal(std::span<const Vec3> loop);

} // namespace lariat
