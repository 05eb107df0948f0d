#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

struct FittedBox {
    Mat3 axes{1.0};
    Vec3 size{0.0};
};

/// Along the mesh's own axes, unless a box along one of its largest faces is far smaller, as for a rafter whose
/// slope is in its vertices, or has the mesh's corners for its own.
[[nodiscard]] FittedBox fittedBoxOf(const Geometry& geometry);

} // namespace lariat
