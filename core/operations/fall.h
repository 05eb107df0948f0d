#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// How far the object `falling` can go straight down until it touches a face of `still`, which stands `lowered` below
/// its place. It is `limit` if that is less, and 0 if the two cross. What it only slides along, or touches from
/// beneath, does not hold it. The answer may be too large by the rounding of the meshes' floats.
[[nodiscard]] double fallOnto(const Scene& scene, NodeId falling, NodeId still, double lowered, double limit);

} // namespace lariat
