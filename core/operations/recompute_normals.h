#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

[[nodiscard]] Edit recomputeNormals(const Scene& scene, const NodeSet& nodes, double degrees, Progress& progress);

} // namespace lariat
