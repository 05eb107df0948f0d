#include "core/query/search.h"

#include "core/query/evaluate.h"
#include "core/query/parser.h"

namespace lariat {
namespace {

SearchResult readAsQuery(const QString& text, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    try {
        const Query query = Query::parse(text);
        return {.nodes = evaluateAmong(index.scene().objects(), query, index, selection, progress), .query = query};
    } catch (const QueryError& mistake) {
        return {.mistake = mistake};
    }
}

} // namespace

SearchResult searchScene(const QString& text, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    const std::vector<QueryToken> tokens = queryTokens(text);
    const auto isOperator = [](const QueryToken& token) { return token.kind == QueryToken::Operator; };
    const auto isSpacedOperator = [&](const QueryToken& token) {
        return isOperator(token) && token.range.start > 0 && text[token.range.start - 1].isSpace();
    };
    std::optional<SearchResult> asQuery;
    if (std::ranges::any_of(tokens, isSpacedOperator)) {
        asQuery = readAsQuery(text, index, selection, progress);
        if (asQuery->query) {
            return *asQuery;
        }
    }
    NodeSet named = nodesMatching(index.scene(), text, progress);
    const auto first =
        std::ranges::find_if(tokens, [](const QueryToken& token) { return token.kind != QueryToken::Open; });
    if (!named.empty() || (std::ranges::none_of(tokens, isOperator) && !startsForm(*first))) {
        return {.nodes = std::move(named)};
    }
    return asQuery ? *asQuery : readAsQuery(text, index, selection, progress);
}

} // namespace lariat
