#pragma once

#include "core/query/key.h"
#include "core/query/tokens.h"

namespace lariat {

/// Words that could stand where one is being typed.
struct Completions {
    TextRange range;       ///< what each would replace
    QStringList words;     ///< quoted as needed; a few dozen at most, those that start with what was typed first
    bool endsTerm = false; ///< nothing has to follow them
};

/// The keys, values, sets or keywords that fit at `cursor` in a query that need not be whole.
[[nodiscard]] Completions completeQuery(const QString& text, qsizetype cursor, const Scene& scene, Progress& progress);

} // namespace lariat
