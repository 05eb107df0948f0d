#pragma once

#include "core/query/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// Sentences about the terms of a query that miss, given what `evaluate` has `found` for it. Empty if none does.
///
/// A value that no object has is told with the nearest that exist, even if the query finds something: under `or` and
/// `not`, a model that names things differently would otherwise go unnoticed.
[[nodiscard]] QString describeMisses(const Query& query, const NodeSet& found, const SceneIndex& index,
                                     const NodeSet& selection, Progress& progress);

} // namespace lariat
