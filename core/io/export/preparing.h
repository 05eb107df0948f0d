#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

// The two changes that `preparedScene` may make.

/// Leaves `nodes` with rotation and translation alone. Scale, shear and mirrors go into the meshes; objects that shared
/// a mesh at one scale still do. What is rigged keeps its scale, with all in it.
[[nodiscard]] Scene withScaleBaked(const Scene& scene, const NodeSet& nodes, QStringList& notes, Progress& progress);

[[nodiscard]] Scene withTexturesWithin(const Scene& scene, const NodeSet& nodes, int largestSide, QStringList& notes,
                                       Progress& progress);

} // namespace lariat
