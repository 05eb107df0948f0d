#pragma once

#include "core/mesh/simplify/collapsible.h"

namespace lariat::simplify {

/// The most triangles about a spot that is moved. The hub of a larger fan waits until its rim has thinned out.
inline constexpr std::uint32_t largestFan = 32;

/// A quick guess at what moving a fan's spot onto `target` would spoil, as a length. It counts how far the surface, a
/// seam or a border moves at that spot, and how shading, colour and texture change there. Infinite if a triangle would
/// turn over or a seam tear.
[[nodiscard]] double harmOf(const Collapsible& mesh, Spot spot, const Collapsible::Fan& fan, Spot target);

/// Whether the move would close no hole, and join no two sheets.
[[nodiscard]] bool keepsTopology(const Collapsible& mesh, const Collapsible::Fan& fan, Spot target);

} // namespace lariat::simplify
