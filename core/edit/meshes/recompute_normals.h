#pragma once

#include "core/base/progress.h"
#include "core/edit/edit.h"

namespace lariat {

[[nodiscard]] Edit recomputeNormals(const Scene& scene, const NodeSet& nodes, double degrees, Progress& progress);

} // namespace lariat
