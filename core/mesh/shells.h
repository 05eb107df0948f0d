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

/// Triangles that hang together, and need no others to close.
struct Shell {
    Box bounds;
    double area = 0;
    double volume = 0; ///< less than zero for a void. Zero if it is open, or a sheet whose two sides enclose nothing
    bool open = false;
};

/// What the triangles of a surface enclose.
struct Shells {
    bool watertight = false;            ///< all of it closes without bridges
    bool branches = false;              ///< some edge has more than two triangles
    std::vector<Shell> shells;          ///< none if it is not watertight and gaps are left
    std::vector<Corners> triangles;     ///< those given, followed by the bridges
    std::vector<std::uint32_t> shellOf; ///< by triangle
    std::vector<bool> reversed;         ///< by triangle: whether it must be turned over to agree and face outward
};

/// Whether cracks and pinholes are closed with further triangles. A shell gets them if they add at most a hundredth to
/// its area, and are smaller than its mean cross-section, which the end of a pipe is not.
enum class Gaps { Leave, Bridge };

enum class Winding {
    Given,
    Lost,   ///< as on a surface that had both sides of each face. Each shell in matter is then a void
    ByBody, ///< bodies that share edges may each be wound their own way, and their triangles follow one another
};

/// Equal points must have one number. T-junctions, and cracks that rounding can explain, need no bridges: `rounding`
/// is how far storing a point may have moved it.
[[nodiscard]] Shells findShells(std::span<const Vec3> points, std::vector<Corners> triangles, double rounding,
                                Gaps gaps, Winding winding = Winding::Given);

} // namespace lariat
