#pragma once

#include "core/mesh/bridges.h"

namespace lariat {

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
    bool doubled = false;               ///< every edge has four triangles or more, as if each were there twice
    std::vector<Shell> shells;          ///< none if it is not watertight and gaps are left
    std::vector<Corners> triangles;     ///< those given, followed by the bridges
    std::vector<std::uint32_t> shellOf; ///< by triangle
    std::vector<bool> reversed;         ///< by triangle: whether it must be turned over to agree and face outward
};

/// Whether cracks and pinholes are closed with further triangles. A shell gets them if they add at most a hundredth to
/// its area, and are smaller than its mean cross-section, which the end of a pipe is not.
enum class Gaps { Leave, Bridge };

/// Equal points must have one number. T-junctions, and cracks that rounding can explain, need no bridges: `rounding`
/// is how far storing a point may have moved it.
[[nodiscard]] Shells findShells(std::span<const Vec3> points, std::vector<Corners> triangles, double rounding,
                                Gaps gaps);

} // namespace lariat
