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

/// Whether a property with this key names its node in every revision of the model.
[[nodiscard]] bool isGuidKey(std::string_view key);
/// Null if there is none.
[[nodiscard]] const Property* guidIn(Properties::View properties);

// Each is empty if the node has none.
[[nodiscard]] std::string_view guidOf(const Scene& scene, NodeId id);
/// For a copy, that of what it was copied from.
[[nodiscard]] std::string_view originalGuidOf(const Scene& scene, NodeId id);
[[nodiscard]] std::string_view ifcClassOf(const Scene& scene, NodeId id);
/// The value of the property with just this key. Empty if it has none.
[[nodiscard]] std::string_view propertyOf(const Scene& scene, NodeId id, std::string_view key);

/// Whether it is a project, a site, a building or a storey, or one of a road's or a bridge's that are like those.
[[nodiscard]] bool isSpatialStructure(const Scene& scene, NodeId id);
[[nodiscard]] NodeSet withoutPlaces(const Scene& scene, NodeSet nodes);
/// Whether `body` is the own body of an IFC element, and `part` lies in that element.
[[nodiscard]] bool isWholeOf(const Scene& scene, NodeId body, NodeId part);

} // namespace lariat
