#pragma once

#include "core/spatial/snap/creases.h"
#include "core/spatial/snap/round.h"

namespace lariat {

/// The circle of which the straight edge from `a` to `b`, in the mesh's space, is a chord.
[[nodiscard]] std::optional<Round> roundOfRim(const CreaseFinder& facets, const Vec3& a, const Vec3& b);

/// The circle around the cylinder of which the triangle `item` is a facet, through `point` of the world.
[[nodiscard]] std::optional<Round> roundOfWall(const CreaseFinder& facets, std::uint32_t item, const Vec3& point);

} // namespace lariat
