#pragma once

#include "core/query/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// Throws `QueryError` for a key that no object has, and for a set that is not there or cannot be answered.
void checkQuery(const Query& query, const Scene& scene, Progress& progress);

/// The objects, neither hidden nor locked, for which the query holds; and the markers that hold nothing, if it asks
/// only what they can answer, and so nothing of shapes or materials. Throws as `checkQuery` does.
[[nodiscard]] NodeSet evaluate(const Query& query, const SceneIndex& index, const NodeSet& selection,
                               Progress& progress);

/// The same, of any objects and markers, hidden or not. The fewer they are, the less is looked at.
[[nodiscard]] NodeSet evaluateAmong(const NodeSet& objects, const Query& query, const SceneIndex& index,
                                    const NodeSet& selection, Progress& progress);

/// The set of just that name, or else the first that differs only in case. Throws `Error` if there is none.
[[nodiscard]] const SelectionSet& setCalled(const Scene& scene, const QString& name);

/// The text of the query for the objects of a saved set.
[[nodiscard]] QString queryForSet(std::string_view name);

/// The rooms, zones and other places whose class a term asks for by name. Only those can clash.
[[nodiscard]] NodeSet placesAskedFor(const QueryTerm& term, const Scene& scene, Progress& progress);

/// Sentences about the terms of a query that miss, given what `evaluate` has `found` for it. Empty if none does.
///
/// A value that no object has is told with the nearest that exist, even if the query finds something: under `or` and
/// `not`, a model that names things differently would otherwise go unnoticed. So is one in a set that it uses.
[[nodiscard]] QString describeMisses(const Query& query, const NodeSet& found, const SceneIndex& index,
                                     const NodeSet& selection, Progress& progress);

/// The same for a set: that it is empty, or the values in its query that no object has.
[[nodiscard]] QString describeMisses(const SelectionSet& set, const Scene& scene, Progress& progress);

} // namespace lariat
