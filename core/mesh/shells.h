#pragma once

#include "core/geometry/affine.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace lariat {

using Corners = std::array<std::uint32_t, 3>;

/// What the triangles of a surface enclose.
struct Shells {
    bool closed = false;
    bool doubled = false;       ///< every edge has four triangles or more, as if each were there twice
    double volume = 0;          ///< if closed; zero for sheets, whose two sides close around nothing
    std::vector<bool> reversed; ///< for each triangle, whether it must be turned over to agree and face outward
};

/// Equal points must have one number. Cracks, as at T-junctions, count as shut if rounding can explain them:
/// `rounding` is how far storing a point may have moved it.
[[nodiscard]] Shells findShells(std::span<const Vec3> points, std::span<const Corners> triangles, double rounding);

} // namespace lariat
