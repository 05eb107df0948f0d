#include "core/query/evaluate.h"
#include "core/query/search.h"
#include "tests/support/showroom.h"

namespace {

void expect(bool holds) {
    if (!holds) {
        std::abort();
    }
}

bool liesIn(lariat::TextRange range, const QString& text) {
    return range.start >= 0 && range.length >= 0 && range.end() <= text.size();
}

} // namespace

/// Any text can be completed, searched for and quoted. As a query it is refused at a place within it, or answered with
/// selectable objects, and its negation with the others.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    const NodeSet reachable = index.scene().objects() & index.scene().selectable();
    const QString text = QString::fromUtf8(QByteArrayView(data, static_cast<qsizetype>(size)));
    Progress progress;
    for (const qsizetype cursor : {text.size() / 2, text.size()}) {
        expect(liesIn(completeQuery(text, cursor, index.scene(), progress).range, text));
    }
    const std::vector<QueryToken> quoted = queryTokens(queryWord(text));
    expect(quoted.size() == 2 && quoted.front().text == onOneLine(text));
    try {
        const Query query = Query::parse(text);
        if (query.root().uses(QueryTerm::Buried)) { // it casts millions of rays
            return 0;
        }
        expect((searchScene(text, index, {}, progress).nodes - index.scene().nodes()).empty());
        const NodeSet found = evaluate(query, index, {}, progress);
        expect((found - reachable).empty());
        expect(!describeMisses(query, found, index, {}, progress).isEmpty() || !found.empty());
        expect(evaluate(Query::parse("not (" + text + ')'), index, {}, progress) == reachable - found);
    } catch (const QueryError& mistake) {
        expect(liesIn(mistake.range(), mistake.text()) && mistake.pointer().size() == 2);
    }
    return 0;
}
