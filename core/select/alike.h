#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

namespace lariat {

/// Those of the objects `among` that are copies of the objects in `examples`, or are those themselves. Without a
/// `tolerance`, in metres, it follows the size of the coordinates.
[[nodiscard]] NodeSet copiesAmong(const NodeSet& among, const Scene& scene, const NodeSet& examples,
                                  std::optional<double> tolerance, Progress& progress);

} // namespace lariat
