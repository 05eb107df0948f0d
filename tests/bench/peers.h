#pragma once

#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/region/query.h"

#include <map>

namespace lariat::bench {

// Other libraries' answers to the same questions. Each is empty if its library was not found.

/// OpenSceneGraph's triangle-exact `PolytopeIntersector`, with shared geometry, k-d trees and one hit for each object.
/// It sets `ms` to the time of the search alone.
using MarqueePeer = std::function<NodeSet(const View& view, const Rectangle& marquee, double& ms)>;
[[nodiscard]] MarqueePeer openSceneGraph(const Scene& scene);

/// OpenSceneGraph's cull and draw of a frame in the current context, with shared geometry in vertex buffers, and
/// nothing left out for being small.
using FramePeer = std::function<void(const View&)>;
[[nodiscard]] FramePeer openSceneGraphFrames(const Scene& scene);

/// Embree's `rtcIntersect1`, with each object an instance of its mesh.
using RayPeer = std::function<RayHit(const Ray&)>;
[[nodiscard]] RayPeer embree(const Scene& scene);

/// The Flexible Collision Library's pairs of objects whose triangles are within `distance`, lower id first, with shared
/// OBBRSS trees, a dynamic box tree and one contact for each pair. It sets `ms` to the time of the search alone.
using PairGaps = std::map<std::pair<NodeId, NodeId>, double>;
[[nodiscard]] std::optional<PairGaps> fclPairs(const Scene& scene, double distance, double& ms);

} // namespace lariat::bench
