#pragma once

#include "core/base/progress.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The shown objects among `nodes` that have no spot in plain sight: none from which about a hundredth of the sky can
/// be seen. Each is judged by rays from its own surface, so its size and the scene's make no difference. Glass,
/// cut-outs and hidden objects hide nothing.
[[nodiscard]] NodeSet buriedAmong(const NodeSet& nodes, const SceneIndex& index, Progress& progress);

} // namespace lariat
