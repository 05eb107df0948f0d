#include "core/query/search.h"

#include "core/query/evaluate.h"
#include "core/query/scene_keys.h"

namespace lariat {
namespace {

SearchResult readAsQuery(const QString& text, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    try {
        const Query query = Query::parse(text);
        return {.nodes = evaluateAmong(index.scene().objectsAndMarkers(), query, index, selection, progress),
                .query = query};
    } catch (const QueryError& mistake) {
        return {.mistake = mistake};
    }
}

constexpr qsizetype mostCompletions = 50;

QStringList valuesOffered(const QueryKey& key, const QueryToken& typed, const Scene& scene, Progress& progress) {
    constexpr std::size_t mostGathered = 500; // more than are shown, so that those are near the start of the order
    const std::string start = typed.text.toStdString();
    QStringList words = queryWords(textsOfKey(key, TextPattern(start + '*'), mostGathered, scene, progress));
    if (words.size() < mostCompletions) {
        words += queryWords(textsOfKey(key, TextPattern('*' + start + '*'), mostGathered, scene, progress));
        words.removeDuplicates();
    }
    return words;
}

QStringList setsOffered(const QueryToken& typed, const Scene& scene) {
    QStringList words;
    for (const SelectionSet& set : scene.data().sets) {
        if (const QString name = QString::fromStdString(set.name); name.contains(typed.text, Qt::CaseInsensitive)) {
            words << queryWord(name);
        }
    }
    return words;
}

/// Keys that start with what was typed, then `keywords` that do, then keys with a later part that does.
QStringList keysOffered(const QueryToken& typed, const QStringList& keywords, const QStringList& keys) {
    const QString& start = typed.text;
    QStringList first;
    QStringList rest;
    for (const QString& key : keys) {
        if (key.startsWith(start, Qt::CaseInsensitive)) {
            first << queryWord(key);
        } else if (key.contains('.' + start, Qt::CaseInsensitive) || key.contains(' ' + start, Qt::CaseInsensitive)) {
            rest << queryWord(key);
        }
    }
    first = first.mid(0, mostCompletions - keywords.size());
    for (const QString& keyword : keywords) {
        if (typed.kind == QueryToken::Bare && keyword.startsWith(start, Qt::CaseInsensitive)) {
            first << keyword;
        }
    }
    return first + rest;
}

QStringList operatorsOffered(const QueryKey& key, const Scene& scene, Progress& progress) {
    if (key.isMeasure()) {
        return {"<", "<=", ">", ">=", "=", "!="};
    }
    if (key.kind() != QueryKey::Stated) {
        return {"=", "!="};
    }
    return anyObjectHas(key, scene, scene.objects(), progress) ? QStringList{"=", "!=", "<", "<=", ">", ">="}
                                                               : QStringList();
}

/// `before` are the tokens up to the one that is being typed.
Completions wordsOffered(std::span<const QueryToken> before, const QueryToken& typed, const Scene& scene,
                         Progress& progress) {
    const QueryToken open{QueryToken::Open, {}, {}};
    const auto back = [&](std::size_t steps) -> const QueryToken& {
        return steps <= before.size() ? before[before.size() - steps] : open;
    };
    const auto isAmong = [&](std::size_t steps, std::initializer_list<const char*> keywords) {
        return back(steps + 1).kind != QueryToken::Operator &&
               std::ranges::any_of(keywords, [&](const char* keyword) { return back(steps).is(keyword); });
    };
    const auto precedesForm = [&](std::size_t steps) {
        return back(steps).kind == QueryToken::Open ||
               isAmong(steps, {"and", "or", "not", "like", "of", "touching", "to", "through", "inside", "with"});
    };
    if (back(1).kind == QueryToken::Operator) {
        return {typed.range, valuesOffered(QueryKey(back(2).text), typed, scene, progress), true};
    }
    if (isAmong(1, {"set"})) {
        return {typed.range, setsOffered(typed, scene), true};
    }
    if (isAmong(1, {"has"})) {
        return {typed.range, keysOffered(typed, {}, keyNames(scene, progress)), true};
    }
    if (precedesForm(1)) {
        return {typed.range, keysOffered(typed, formPhrases(), keyNames(scene, progress))};
    }
    if (back(2).kind == QueryToken::Operator || back(1).kind == QueryToken::Close || isAmong(2, {"has", "set"}) ||
        isAmong(1, {"all", "selected", "buried"})) {
        const bool connecting =
            std::ranges::any_of(before, [](const QueryToken& token) { return token.is("connected"); });
        return {typed.range,
                keysOffered(typed, connecting ? QStringList{"and", "or", "through"} : QStringList{"and", "or"}, {})};
    }
    const bool afterKey = precedesForm(2) && typed.text.isEmpty();
    return {typed.range, afterKey ? operatorsOffered(QueryKey(back(1).text), scene, progress) : QStringList()};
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

Completions completeQuery(const QString& text, qsizetype cursor, const Scene& scene, Progress& progress) {
    std::vector<QueryToken> before = queryTokens(text.left(cursor));
    before.pop_back();
    QueryToken typed{QueryToken::Bare, {cursor, 0}, {}};
    if (!before.empty() && before.back().isWord() && before.back().range.end() == cursor) {
        typed = before.back();
        before.pop_back();
    }
    Completions completions = wordsOffered(before, typed, scene, progress);
    completions.words = completions.words.mid(0, mostCompletions);
    // In the middle of a word, all of it is replaced.
    for (const QueryToken& token : queryTokens(text)) {
        if (token.range.start == typed.range.start && typed.range.length > 0 && token.kind != QueryToken::Unclosed) {
            completions.range = token.range;
        }
    }
    return completions;
}

} // namespace lariat
