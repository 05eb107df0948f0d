#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

/// Makes `count` of each of the topmost of `nodes`, with the original as the first. Copy `i` stands where the world
/// change `change(i)` takes that. All get their number after their name, share their meshes, and become the selection.
/// Throws `Error` past the limits.
[[nodiscard]] Edit numberedCopies(const Scene& scene, const NodeSet& nodes, std::size_t count,
                                  const std::function<Affine(std::size_t)>& change, Progress& progress);

} // namespace lariat
