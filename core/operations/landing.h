#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/spatial/scene_index.h"

namespace lariat {

enum class Falling { Together, Each };

/// Lowers the topmost of `nodes` until they touch a shown object, or stands them on the ground if none is below.
/// Those that fall on their own do so from the lowest up, and may land on each other.
[[nodiscard]] Edit land(const SceneIndex& index, const NodeSet& nodes, Falling falling, Progress& progress);

} // namespace lariat
