#pragma once

#include "core/io/export/gltf/animations.h"
#include "core/io/export/gltf/extras.h"

namespace lariat::gltf_export {

/// Adds the task's nodes, and all that they place. Returns the indices of the top ones.
[[nodiscard]] JsonWriter writeNodes(ExportTask& task, Parts& parts, AnimationWriter& animations,
                                    PropertyWriter& properties);

} // namespace lariat::gltf_export
