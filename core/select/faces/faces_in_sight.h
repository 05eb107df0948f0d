#pragma once

#include "core/base/progress.h"
#include "core/geometry/camera.h"
#include "core/scene/face_set.h"
#include "core/scene/scene_index.h"
#include "core/select/outline.h"
#include "core/select/query.h"

namespace lariat {

/// The selectable faces that are the nearest surface at the centre of a pixel in `outline`, or whose own centre is in
/// it and uncovered. It takes a ray for each pixel and for each such centre, on all cores.
[[nodiscard]] FaceSet facesInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                   const SelectOptions& options, Progress& progress);

} // namespace lariat
