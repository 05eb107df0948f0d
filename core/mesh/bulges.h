#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// How far the facets of a mesh stand out of the exact shape that it was made from. Those of a bore do, since each is a
/// chord across it. Those of a shaft lie within it, and a flat face is exact.
struct Bulges {
    std::vector<float> ofItem; ///< at the place of each triangle's first index. Empty if all are 0
    double most = 0;
};

/// It goes by how the normals turn along each edge, and never exceeds what `Faceting::deviation` allows.
[[nodiscard]] Bulges findBulges(const Geometry& geometry);

} // namespace lariat
