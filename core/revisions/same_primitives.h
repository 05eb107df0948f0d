#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// Whether each primitive of one has its corners within `tolerance` of those of one of the other, in any order and
/// whichever way it faces. Where that holds, this is much quicker than `surfacesCoincide`.
[[nodiscard]] bool haveSamePrimitives(const PlacedMesh& a, const PlacedMesh& b, double tolerance);

} // namespace lariat
