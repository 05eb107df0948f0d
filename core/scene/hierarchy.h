#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// The live members of `nodes` that have no ancestor in it, in the tree's order.
[[nodiscard]] std::vector<NodeId> topmost(const Scene& scene, const NodeSet& nodes);

[[nodiscard]] NodeSet withDescendants(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] NodeSet withAncestors(const Scene& scene, const NodeSet& nodes);

/// The objects among and below `nodes`.
[[nodiscard]] NodeSet objectsIn(const Scene& scene, const NodeSet& nodes);

/// The nodes from the model down to `id`.
[[nodiscard]] std::vector<NodeId> pathTo(const Scene& scene, NodeId id);

/// The deepest group that holds all of `nodes`, or `none`.
[[nodiscard]] NodeId commonParent(const Scene& scene, std::span<const NodeId> nodes);

/// Part of a scene as a scene of its own, with fresh ids in the old order.
struct Excerpt {
    SceneData data;
    std::vector<NodeId> newIds; ///< by old id; `none` for what was left out

    [[nodiscard]] NodeSet translate(const NodeSet& nodes) const;
};

/// Those that the objects among `nodes` use.
[[nodiscard]] IdSet meshesOf(const Scene& scene, const NodeSet& nodes);

enum class Materials { Used, All };

/// Copies exactly `nodes` and the meshes they use. A node whose parent is left out becomes a model, where it stands.
[[nodiscard]] Excerpt excerpt(const Scene& scene, const NodeSet& nodes, Materials materials = Materials::Used);

} // namespace lariat
