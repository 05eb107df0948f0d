#pragma once

#include "core/document/edit.h"

namespace lariat {

// Each acts on the topmost of `nodes`, keeps world positions, and throws `Error` if it cannot.

/// What is locked stays, and so do the groups that it is in.
[[nodiscard]] Edit removeNodes(const Scene& scene, const NodeSet& nodes);
/// The copies share their meshes, and become the selection.
[[nodiscard]] Edit duplicateNodes(const Scene& scene, const NodeSet& nodes);
/// Into a new group, named after them, with its origin at their centre.
[[nodiscard]] Edit groupNodes(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] Edit ungroupNodes(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] Edit renameNodes(const Scene& scene, const NodeSet& nodes, const std::string& name);

/// Whether `parent` is `none`, or a group that is neither among nor below `nodes`.
[[nodiscard]] bool canReparent(const Scene& scene, const NodeSet& nodes, NodeId parent);
/// They go after that many of the others there. With no `place`, those that are not there yet go last.
[[nodiscard]] Edit reparentNodes(const Scene& scene, const NodeSet& nodes, NodeId parent,
                                 std::optional<std::size_t> place = {});

/// Adds the models of `other`, and selects them. A material equal to one that is there already becomes that one.
[[nodiscard]] Edit insertScene(const Scene& scene, const SceneData& other, const QString& label);

/// Adds `copyOfTop`, with a copy of all that is in `top`, and returns its id.
NodeId addCopy(Edit& edit, const Scene& scene, NodeId top, Node copyOfTop);

/// Takes world coordinates into those of `node`, which may be `none`. Throws `Error` if the node is flattened.
[[nodiscard]] Affine intoSpaceOf(const Scene& scene, NodeId node);

} // namespace lariat
