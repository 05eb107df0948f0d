#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

/// Copies become instances of one mesh. No vertex moves by more than `tolerance`; without one, by more than rounding
/// explains. Copies with other UVs, normals or colours stay apart, and each keeps its materials.
[[nodiscard]] Edit shareMeshes(const Scene& scene, const NodeSet& nodes, std::optional<double> tolerance,
                               Progress& progress);

} // namespace lariat
