#pragma once

#include "core/spatial/section/caps.h"

namespace lariat {

/// Gives `visit` the nearest hit at the centre of each pixel in `outline`, many at a time and in no order. Of a run of
/// pixels on one triangle it gets only the first. Uses all cores, and calls `visit` on one at a time.
void forEachHitInSight(const SceneIndex& index, const View& view, const Outline& outline,
                       const std::optional<Section>& section, const CapCaster& caps, Progress& progress,
                       const std::function<void(std::span<const RayHit>)>& visit);

/// The objects, locked ones too, that are the nearest surface at the centre of a pixel in `outline`. Uses all cores.
[[nodiscard]] NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                     const SelectOptions& options, Progress& progress);

} // namespace lariat
