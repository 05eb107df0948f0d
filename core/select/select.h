#pragma once

#include "core/base/progress.h"
#include "core/spatial/region/query.h"
#include "core/spatial/region/volume.h"

namespace lariat {

/// The selectable objects of which something lies in a world box.
[[nodiscard]] NodeSet selectInBox(const SceneIndex& index, const Section& box);

/// Frustum mode, for any test shape.
[[nodiscard]] NodeSet selectInFrustum(const SceneIndex& index, const View& view, const Outline& outline,
                                      const SelectOptions& options);

/// Projected mode.
[[nodiscard]] NodeSet selectProjected(const SceneIndex& index, const View& view, const Outline& outline,
                                      const SelectOptions& options);

/// The selectable markers whose points lie in `volume`, covered or not.
[[nodiscard]] NodeSet markersIn(const Scene& scene, const Volume& volume);

/// The objects and the markers that `query` selects. Outside visible mode, time grows with the region's outline and the
/// result, not with the scene.
[[nodiscard]] NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query, Progress& progress);
[[nodiscard]] NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query);

} // namespace lariat
