#pragma once

#include "core/io/import/brep/surface_grid.h"
#include "core/mesh/point_pool.h"
#include "core/mesh/shells.h"

namespace lariat {

/// Numbers in a `PointPool`. The last leads back to the first.
using PointLoop = std::vector<std::uint32_t>;

/// Triangles for the part of `surface` that `loops` bound, which face as its normal, du × dv, does.
///
/// Their rim is exactly the loops, so that neighbouring faces meet; points inside are added to `points`. Loops may go
/// round the surface, through its poles, and both ways along a seam. Only if the surface has no rim, as a sphere has
/// none, does a direction count: the part is then on the left of the first. There is no result if the loops lie further
/// than `slack` from the surface, or do not bound a part of it. `spend` is told of work, in points, and may throw.
[[nodiscard]] std::optional<std::vector<Corners>> trimSurface(const SurfaceGrid& surface,
                                                              std::span<const PointLoop> loops, double slack,
                                                              PointPool& points,
                                                              const std::function<void(std::size_t)>& spend);

} // namespace lariat
