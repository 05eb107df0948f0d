#pragma once

#include "core/scene/scene_index.h"
#include "core/select/filters.h"

namespace lariat {

/// Each object's share, in percent, of all that is seen of the scene from all around. Glass is seen but hides
/// nothing, and hidden objects neither. `effort` multiplies the number of rays.
/// Throws `Error` if the objects fill so little of the scene's box that too few rays meet them.
[[nodiscard]] Scores exposure(const SceneIndex& index, Progress& progress, double effort = 1);

/// The exposure under which an object counts as buried: 0.001%, or a hundredth of the average if that is less.
/// "Never seen" would depend on the number of rays, since parts are glimpsed through gaps.
[[nodiscard]] double buriedBelow(const Scene& scene);

} // namespace lariat
