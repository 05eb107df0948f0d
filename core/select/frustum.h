#pragma once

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

} // namespace lariat
