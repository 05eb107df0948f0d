#pragma once

#include "core/base/progress.h"
#include "core/spatial/region/outline.h"
#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The objects that `query` selects. Outside visible mode, time grows with the region's outline and the result, not
/// with the scene.
[[nodiscard]] NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query, Progress& progress);
[[nodiscard]] NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query);

/// All selectable objects of each model of which `objects` holds one (touch) or all (enclose).
[[nodiscard]] NodeSet wholeModels(const Scene& scene, const NodeSet& objects, Rule rule);

} // namespace lariat
