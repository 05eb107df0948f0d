#pragma once

#include "core/base/progress.h"
#include "core/geometry/camera.h"
#include "core/scene/scene_index.h"
#include "core/select/outline.h"

namespace lariat {

/// The objects, locked ones too, that are the nearest surface at the centre of a pixel in `outline`. Uses all cores.
[[nodiscard]] NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                     const std::optional<Box>& section, Progress& progress);

} // namespace lariat
