#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

struct FittedBox {
    Mat3 axes{1.0};
    Vec3 size{0.0};

    /// Its sides under `linear`: the longer and the shorter of the two that lie flatter, and the steepest.
    [[nodiscard]] Vec3 widthDepthHeight(const Mat3& linear) const;
};

/// Along the mesh's own axes, unless a box along one of its largest faces is far smaller, as for a rafter whose slope
/// is in its vertices, or has the mesh's corners for its own. No box is taken that lies askew to much that is square to
/// the own axes.
[[nodiscard]] FittedBox fittedBoxOf(const Geometry& geometry);

} // namespace lariat
