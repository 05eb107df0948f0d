#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// The live members of `nodes` that have no ancestor in it, in the tree's order.
[[nodiscard]] std::vector<NodeId> topmost(const Scene& scene, const NodeSet& nodes);

[[nodiscard]] NodeSet withDescendants(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] NodeSet withAncestors(const Scene& scene, const NodeSet& nodes);

/// The objects among and below `nodes`.
[[nodiscard]] NodeSet objectsIn(const Scene& scene, const NodeSet& nodes);

/// Whether `id` is `top`, or lies in it. Both are live.
[[nodiscard]] inline bool isWithin(const Scene& scene, NodeId id, NodeId top) {
    return scene.position(id) - scene.position(top) < scene.subtree(top).size();
}

/// The nodes from the model down to `id`.
[[nodiscard]] std::vector<NodeId> pathTo(const Scene& scene, NodeId id);

/// Their names, with slashes between.
[[nodiscard]] std::string pathText(const Scene& scene, NodeId id);
/// The deepest group that holds all of `nodes`, or `none`.
[[nodiscard]] NodeId commonParent(const Scene& scene, std::span<const NodeId> nodes);

} // namespace lariat
