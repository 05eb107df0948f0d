#pragma once

#include "core/io/export/gltf/meshes.h"

namespace lariat::gltf_export {

/// Adds the task's nodes, and the meshes that they place. Returns the indices of the top ones.
[[nodiscard]] JsonWriter writeNodes(ExportTask& task, Parts& parts, MeshWriter& meshes, PropertyWriter& properties);

} // namespace lariat::gltf_export
