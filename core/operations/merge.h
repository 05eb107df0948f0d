#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

enum class MergeInto { One, OnePerMaterial };

[[nodiscard]] Edit mergeObjects(const Scene& scene, const NodeSet& nodes, MergeInto into, Progress& progress);

} // namespace lariat
