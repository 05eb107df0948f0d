#pragma once

#include "core/math/triangle.h"

#include <vector>

// Closes the gaps of a surface with triangles between its own points, after Barequet and Sharir, "Filling gaps in the
// boundary of a polyhedron" (1995): the two sides of each crack are stitched, and the holes that remain are filled.

namespace lariat {

/// The numbers of a triangle's points.
using Corners = std::array<std::uint32_t, 3>;

inline Triangle triangleOf(std::span<const Vec3> points, const Corners& corners) {
    return {{points[corners[0]], points[corners[1]], points[corners[2]]}};
}

/// An edge with a triangle on its left and none on its right.
struct BoundaryEdge {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t triangle;                 ///< any of its patch
    const BoundaryEdge* opposite = nullptr; ///< the other side of its crack
};

/// Gives each edge the nearest that runs beside it, either way, at less than an eighth of its length.
void matchAcrossCracks(std::span<const Vec3> points, std::span<BoundaryEdge> edges, double rounding);

/// Whether an edge runs the same way as its opposite, so that one of their patches must be turned over.
[[nodiscard]] bool runsWithOpposite(std::span<const Vec3> points, const BoundaryEdge& edge);

/// The triangles that close a surface with this boundary, wound as it is. Nothing if their area is over `mostArea`.
[[nodiscard]] std::optional<std::vector<Corners>> bridgeGaps(std::span<const Vec3> points,
                                                             std::span<const BoundaryEdge> edges, double mostArea);

} // namespace lariat
