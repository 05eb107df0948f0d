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

/// Words that could stand where one is being typed.
struct Completions {
    TextRange range;       ///< what each would replace
    QStringList words;     ///< quoted as needed; a few dozen at most, those that start with what was typed first
    bool endsTerm = false; ///< nothing has to follow them
};

/// The keys, values, sets or keywords that fit at `cursor` in a query that need not be whole.
[[nodiscard]] Completions completeQuery(const QString& text, qsizetype cursor, const Scene& scene, Progress& progress);

} // namespace lariat
