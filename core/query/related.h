#pragma once

#include "core/query/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// Those of the objects `among` for which a term that reads the geometry holds, given the objects of its operands.
[[nodiscard]] NodeSet objectsRelated(const QueryTerm& term, std::span<const NodeSet> operands, const SceneIndex& index,
                                     const NodeSet& among, Progress& progress);

} // namespace lariat
