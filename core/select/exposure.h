#pragma once

#include "core/select/filters.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// A share that is small but takes only seconds to tell: what is offered first.
inline constexpr double slightExposure = 0.001;

/// Each object's share, in percent, of all that is seen of the scene from all around. Glass is seen but hides
/// nothing, and hidden objects neither. It takes enough rays that some tens meet an object whose share is `limit`.
/// Throws `Error` if the objects fill so little of the scene's box that too few rays meet them.
[[nodiscard]] Scores exposure(const SceneIndex& index, double limit, Progress& progress);

} // namespace lariat
