#pragma once

#include "core/query/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// Throws `QueryError` for a key that no object has, and for a set that is not there or cannot be answered.
void checkQuery(const Query& query, const Scene& scene, Progress& progress);

/// The objects, neither hidden nor locked, for which the query holds. Throws as `checkQuery` does.
[[nodiscard]] NodeSet evaluate(const Query& query, const SceneIndex& index, const NodeSet& selection,
                               Progress& progress);

/// The same, of any objects, hidden or not. The fewer they are, the less is looked at.
[[nodiscard]] NodeSet evaluateAmong(const NodeSet& objects, const Query& query, const SceneIndex& index,
                                    const NodeSet& selection, Progress& progress);

/// The text of the query for the objects of a saved set.
[[nodiscard]] QString queryForSet(std::string_view name);

/// Sentences about the terms of a query that miss, given what `evaluate` has `found` for it. Empty if none does.
///
/// A value that no object has is told with the nearest that exist, even if the query finds something: under `or` and
/// `not`, a model that names things differently would otherwise go unnoticed.
[[nodiscard]] QString describeMisses(const Query& query, const NodeSet& found, const SceneIndex& index,
                                     const NodeSet& selection, Progress& progress);

} // namespace lariat
