#pragma once

#include "core/io/export/gltf/buffer.h"
#include "core/io/export/task.h"

namespace lariat::gltf_export {

/// Adds a node's camera and light. Writes the members that name them, of the node and of its `extensions`.
void writeMarker(JsonWriter& node, JsonWriter& extensions, const Components& components, Parts& parts);

/// Adds the skin of an object, bound so that its mesh stands at rest just where the scene shows it, and returns its
/// index. `indices` are those of the nodes in the file. For a joint that is not among them, `addStandIn` gives that of
/// a new child of the object.
std::size_t addSkin(const ExportTask& task, NodeId object, const std::unordered_map<NodeId, std::size_t>& indices,
                    const std::function<std::size_t()>& addStandIn, Parts& parts);

} // namespace lariat::gltf_export
