#pragma once

#include "core/query/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// What a search field's text finds.
struct SearchResult {
    NodeSet nodes{};              ///< hidden and locked ones too, and for plain text also groups
    std::optional<Query> query{}; ///< if the text was taken for one, and has no mistake
    std::optional<QueryError> mistake{};
};

/// Text that `nodesMatching` finds is plain text, and any other is read as a query. Only a sound query with spaces
/// around an operator is one at once. Text that has no operator and no keyword at its start is never a mistake.
[[nodiscard]] SearchResult searchScene(const QString& text, const SceneIndex& index, const NodeSet& selection,
                                       Progress& progress);

} // namespace lariat
