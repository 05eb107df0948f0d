#pragma once

#include "core/math/box.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lariat {

/// Where a plane cuts one triangle of a solid.
struct CutEdge {
    Vec2 from;
    Vec2 to;
    std::uint32_t part;
    std::uint32_t item;
};

/// What one part of the mesh bounds of the cut.
struct CutFace {
    std::uint32_t item;        ///< one of the triangles that were cut
    std::vector<Vec2> corners; ///< three for each triangle
};

/// Fills what the edges enclose. All have the solid on the same hand. Ends that miss each other, as at a crack, are
/// joined.
[[nodiscard]] std::vector<CutFace> fillCut(std::span<const CutEdge> edges);

} // namespace lariat
