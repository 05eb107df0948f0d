#pragma once

// Changes to a copy of the scene, ahead of an export. The nodes keep their ids.
#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

/// Leaves `nodes`, which must hold their ancestors, with rotation and translation alone. Scale, shear and mirrors go
/// into the meshes; objects that shared a mesh at one scale still do. Nothing moves, and no pivot.
[[nodiscard]] Scene withScaleBaked(const Scene& scene, const NodeSet& nodes, Progress& progress);

/// Scales the textures of `nodes` down to `largestSide` pixels. Adds to `notes` what it could not scale.
[[nodiscard]] Scene withTexturesWithin(const Scene& scene, const NodeSet& nodes, int largestSide, QStringList& notes,
                                       Progress& progress);

} // namespace lariat
