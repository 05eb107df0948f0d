#pragma once

#include "core/base/progress.h"
#include "core/scene/face_set.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The shown objects among `nodes` that have no spot in plain sight: none from which about a hundredth of the sky can
/// be seen. Each is judged by rays from its own surface, so its size and the scene's make no difference. Glass,
/// cut-outs and hidden objects hide nothing.
[[nodiscard]] NodeSet buriedAmong(const NodeSet& nodes, const SceneIndex& index, Progress& progress);

/// The faces of the shown objects in `nodes` that cannot be seen from any of `viewpoints`, or, without any, from
/// outside.
///
/// Only those objects hide one another. A face that is seen on one instance counts as seen on all that can be seen at
/// all, so that they go on sharing a mesh without the rest. It is a search with rays, which may miss a face that shows
/// through a very small gap. The same scene always gives the same answer.
[[nodiscard]] FaceSet unseenFaces(const SceneIndex& index, const NodeSet& nodes, std::span<const Vec3> viewpoints,
                                  Progress& progress);

} // namespace lariat
