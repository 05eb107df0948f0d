#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

/// Welds vertices and joins parts. Drops triangles without area, empty groups, and the scene's unused materials.
[[nodiscard]] Edit cleanUp(const Scene& scene, const NodeSet& nodes, Progress& progress);

} // namespace lariat
