#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

enum class SplitBy { LoosePieces, Material };

/// An object with several pieces becomes a group of them, each with its pivot at its own centre.
[[nodiscard]] Edit splitObjects(const Scene& scene, const NodeSet& nodes, SplitBy by, Progress& progress);

} // namespace lariat
