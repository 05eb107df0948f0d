#pragma once

#include "core/scene/scene.h"

namespace lariat {

// Twins are one object over again, in the same place, as a repeated paste leaves it. To a ray the first stands for all.

[[nodiscard]] bool areTwins(const Scene& scene, NodeId a, NodeId b);

/// In this order twins are neighbours, the lowest id first.
[[nodiscard]] bool twinOrder(const Scene& scene, NodeId a, NodeId b);
/// The objects in `nodes` whose places are in range, in that order.
[[nodiscard]] std::vector<NodeId> inTwinOrder(const Scene& scene, const NodeSet& nodes);

/// The objects in `nodes`, less each that is a twin of an earlier one.
[[nodiscard]] NodeSet withoutTwins(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
