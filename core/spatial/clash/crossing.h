#pragma once

#include "core/mesh/mesh_pair.h"

namespace lariat::relations {

/// Whether the surfaces pass through each other by more than `depth` where two of their primitives meet, however finely
/// they are divided there: no slide of that length frees the patch around one from the patch around the other.
///
/// A patch ends where the surface has turned by 60 degrees. So it cannot reach round a shaft, which no slide would
/// free from its bore. Primitives within `slack` of each other meet.
[[nodiscard]] bool passesThrough(const MeshPair& pair, std::uint32_t itemOfA, std::uint32_t itemOfB, double depth,
                                 double slack);

} // namespace lariat::relations
