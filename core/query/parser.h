#pragma once

#include "core/query/query.h"

namespace lariat {

/// The grammar behind `Query::parse`.
[[nodiscard]] QueryTerm parseQueryTerms(const QString& text);

/// Whether a form can start with this word, other than as a key.
[[nodiscard]] bool startsForm(const QueryToken& token);

/// The words with which the forms start, such as "connected to".
[[nodiscard]] QStringList formPhrases();

} // namespace lariat
