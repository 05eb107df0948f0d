#pragma once

#include "core/base/progress.h"
#include "core/math/camera.h"
#include "core/scene/face_set.h"
#include "core/spatial/region/outline.h"
#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The selectable faces that are the nearest surface at the centre of a pixel in `outline`, or whose own centre is in
/// it and uncovered. It takes a ray for each pixel and for each such centre, on all cores.
[[nodiscard]] FaceSet facesInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                   const SelectOptions& options, Progress& progress);

} // namespace lariat
