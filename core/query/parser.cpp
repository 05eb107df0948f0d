#include "core/query/query.h"

#include "core/spatial/clash/relations.h"

#include "core/base/units.h"
#include "core/query/values.h"
#include <QRegularExpression>

namespace lariat {
namespace {

struct FormPhrase {
    const char* first;
    const char* second = nullptr;
};

constexpr std::array<FormPhrase, 13> phrasesOfForms{{{"not"},
                                                     {"has"},
                                                     {"all"},
                                                     {"selected"},
                                                     {"set"},
                                                     {"matching"},
                                                     {"buried"},
                                                     {"like"},
                                                     {"within"},
                                                     {"touching"},
                                                     {"connected", "to"},
                                                     {"inside"},
                                                     {"clashing", "with"}}};

const FormPhrase* phraseAt(const QueryToken& token) {
    const auto* const phrase =
        std::ranges::find_if(phrasesOfForms, [&](const FormPhrase& each) { return token.is(each.first); });
    return phrase == phrasesOfForms.end() ? nullptr : phrase;
}

KeyCondition::Test testOfOperator(const QString& symbol) {
    using enum KeyCondition::Test;
    constexpr std::array<std::pair<const char*, KeyCondition::Test>, 8> tests{{{"=", Matches},
                                                                               {"==", Exactly},
                                                                               {"!=", Differs},
                                                                               {"<>", Differs},
                                                                               {"<", Less},
                                                                               {"<=", AtMost},
                                                                               {">", Greater},
                                                                               {">=", AtLeast}}};
    return std::ranges::find_if(tests, [&](const auto& test) { return symbol == test.first; })->second;
}

/// A query has a decimal point whatever the locale, and a number with the digits of an identifier is text.
std::optional<Quantity> quantityIn(QString text) {
    const std::optional<Quantity> quantity = text.contains(',') ? std::nullopt : parseQuantity(text);
    const bool isNumber = numberIn(text.remove('+').replace(u'−', '-').toStdString()).has_value();
    return quantity && (quantity->power > 0 || isNumber) ? quantity : std::nullopt;
}

/// Whether it is a number followed by letters, even if those are no unit.
bool resemblesQuantity(const QString& text) {
    static const QRegularExpression form(QStringLiteral(R"(\A[-−+]?(\d+\.?\d*|\.\d+) *\p{L}+\^?[23²³]?\z)"));
    return form.match(text).hasMatch();
}

/// The dimensions of a measure's unit, and what to ask for.
std::pair<int, QString> quantityOf(QueryKey::Kind measure) {
    switch (measure) {
    case QueryKey::Triangles:
        return {0, Text::tr("a count, such as 100")};
    case QueryKey::Mass:
        return {0, Text::tr("a number of kilograms, such as 2.5")};
    case QueryKey::Area:
    case QueryKey::Footprint:
    case QueryKey::Side:
        return {2, Text::tr("an area, such as 2 or 50cm2")};
    case QueryKey::Volume:
        return {3, Text::tr("a volume, such as 2 or 50cm3")};
    default:
        return {1, Text::tr("a length, such as 2 or 50mm")};
    }
}

/// Recursive descent, with a function for each rule.
class QueryParser {
public:
    explicit QueryParser(const QString& text) : text_(text), tokens_(queryTokens(text)) {}

    QueryTerm whole() {
        QueryTerm term = anyOf();
        if (peek().kind == QueryToken::Close) {
            fail(peek().range, Text::tr("This bracket was never opened."));
        }
        endWith(QueryToken::End);
        return term;
    }

private:
    [[nodiscard]] const QueryToken& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }

    const QueryToken& take() {
        const QueryToken& token = peek();
        if (token.kind == QueryToken::Unclosed) {
            fail(token.range, Text::tr("This quote is not closed."));
        }
        ++next_;
        return token;
    }

    bool accept(const char* keyword) {
        const bool there = peek().is(keyword);
        next_ += there ? 1 : 0;
        return there;
    }

    /// Up to the end of the last token that was taken.
    [[nodiscard]] TextRange since(qsizetype start) const { return {start, tokens_[next_ - 1].range.end() - start}; }

    [[noreturn]] void fail(TextRange range, const QString& reason) const { throw QueryError(text_, range, reason); }

    [[noreturn]] void expected(const QString& what, const QString& advice = {}) const {
        constexpr qsizetype mostShown = 40;
        const QString found = peek().text.left(mostShown);
        fail(peek().range, (peek().kind == QueryToken::End ? Text::tr("Expected %1 at the end.").arg(what)
                                                           : Text::tr("Expected %1, not \"%2\".").arg(what, found)) +
                               advice);
    }

    void expect(const char* keyword) {
        if (!accept(keyword)) {
            expected('"' + QString(keyword) + '"');
        }
    }

    void expect(QueryToken::Kind kind, const QString& what) {
        if (peek().kind != kind) {
            expected(what);
        }
        take();
    }

    /// What follows a whole query.
    void endWith(QueryToken::Kind kind) {
        if (peek().isWord() || peek().kind == QueryToken::Open || peek().kind == QueryToken::Comma) {
            expected(Text::tr("\"and\" or \"or\""), Text::tr(" Put quotes around text with spaces or operators."));
        }
        expect(kind, kind == QueryToken::Close ? Text::tr("a closing bracket") : Text::tr("\"and\" or \"or\""));
    }

    const QueryToken& word(const QString& what) {
        if (!peek().isWord() || peek().is("and") || peek().is("or")) {
            expected(what);
        }
        return take();
    }

    template <class Operand>
    QueryTerm joined(QueryTerm::Kind kind, const char* keyword, const Operand& operand) {
        const qsizetype start = peek().range.start;
        QueryTerm term{kind};
        do {
            term.operands.push_back(operand());
        } while (accept(keyword));
        term.whole = since(start);
        return term.operands.size() == 1 ? std::move(term.operands.front()) : std::move(term);
    }

    QueryTerm anyOf() {
        return joined(QueryTerm::Or, "or", [&] { return joined(QueryTerm::And, "and", [&] { return form(); }); });
    }

    QueryTerm form() {
        if (++depth_ > Query::mostDepth) {
            fail(peek().range, Text::tr("A query can be nested at most %1 deep.").arg(Query::mostDepth));
        }
        QueryTerm term;
        if (peek().kind == QueryToken::Open) {
            take();
            term = anyOf();
            endWith(QueryToken::Close);
        } else {
            const qsizetype start = peek().range.start;
            term = startsForm(peek()) && peek(1).kind != QueryToken::Operator ? phrase() : comparison();
            term.whole = since(start);
        }
        --depth_;
        return term;
    }

    QueryTerm around(QueryTerm::Kind kind, std::optional<double> limit = {}) {
        QueryTerm term{.kind = kind, .limit = limit};
        term.operands.push_back(form());
        return term;
    }

    QueryTerm phrase() {
        const QueryToken& first = take();
        if (const char* const second = phraseAt(first)->second) {
            expect(second);
        }
        if (first.is("has")) {
            const QueryToken& key = word(Text::tr("a key"));
            return {.kind = QueryTerm::Meets, .condition = {QueryKey(key.text)}, .range = key.range};
        }
        if (first.is("set")) {
            const QueryToken& name = word(Text::tr("the name of a set"));
            return {.kind = QueryTerm::InSet, .text = name.text, .range = name.range};
        }
        if (first.is("matching")) {
            return {.kind = QueryTerm::Matching, .text = word(Text::tr("some text")).text};
        }
        if (first.is("buried") && accept("below")) {
            return {.kind = QueryTerm::HardlySeen, .limit = percentage()};
        }
        if (first.is("like")) {
            QueryTerm term = around(QueryTerm::Like);
            term.limit = accept("within") ? std::optional(distance()) : std::nullopt;
            return term;
        }
        if (first.is("within")) {
            return within();
        }
        if (first.is("touching")) {
            return around(QueryTerm::Within, touchingGap);
        }
        if (first.is("connected")) {
            QueryTerm term = around(QueryTerm::Connected);
            term.operands.push_back(accept("through") ? form() : QueryTerm());
            return term;
        }
        using enum QueryTerm::Kind;
        for (const auto& [keyword, kind] :
             {std::pair("not", Not), std::pair("inside", Inside), std::pair("clashing", Clashing)}) {
            if (first.is(keyword)) {
                return around(kind);
            }
        }
        return {first.is("all") ? All : first.is("selected") ? Selected : Buried};
    }

    double percentage() {
        const QueryToken& token = word(Text::tr("a percentage"));
        const std::optional<double> share = parsePercentage(token.text);
        if (!share) {
            fail(token.range, Text::tr("Expected a percentage from 0 to 100."));
        }
        return *share;
    }

    double distance() {
        const TextRange range = peek().range;
        const double metres = length();
        if (metres < 0) {
            fail(range, Text::tr("A distance cannot be negative."));
        }
        return metres;
    }

    QueryTerm within() {
        const double reach = distance();
        expect("of");
        const bool toPoint =
            peek().kind == QueryToken::Open && quantityIn(peek(1).text) && peek(2).kind != QueryToken::Operator;
        if (!toPoint) {
            return around(QueryTerm::Within, reach);
        }
        QueryTerm term{.kind = QueryTerm::NearPoint, .limit = reach};
        for (int axis = 0; axis < 3; ++axis) {
            expect(axis == 0 ? QueryToken::Open : QueryToken::Comma, Text::tr("a comma, as in (x, y, z)"));
            term.point[axis] = length();
        }
        expect(QueryToken::Close, Text::tr("a closing bracket"));
        return term;
    }

    /// One word, or as many as make up a quantity: "40 mm", "5 ft 3 1/2 in".
    QueryToken value(const QString& what) {
        constexpr std::size_t mostWords = 5;
        QueryToken token = word(what);
        QString text = token.text;
        const std::size_t first = next_;
        for (std::size_t last = first; token.kind == QueryToken::Bare && last < first + mostWords &&
                                       last < tokens_.size() && tokens_[last].kind == QueryToken::Bare;
             ++last) {
            text += ' ' + tokens_[last].text;
            if (quantityIn(text)) {
                next_ = last + 1;
                token = {token.kind, since(token.range.start), text};
            }
        }
        return token;
    }

    [[nodiscard]] double measured(const QueryToken& token, QueryKey::Kind measure) const {
        const auto [dimensions, what] = quantityOf(measure);
        const std::optional<Quantity> quantity = quantityIn(token.text);
        if (!quantity || (quantity->power != 0 && quantity->power != dimensions)) {
            fail(token.range, Text::tr("Expected %1.").arg(what));
        }
        return quantity->number;
    }

    double length() {
        const QueryToken token = value(quantityOf(QueryKey::Size).second);
        const double metres = measured(token, QueryKey::Size);
        if (std::abs(metres) > largestCoordinate) {
            fail(token.range, Text::tr("This is further than any scene reaches."));
        }
        return metres;
    }

    QueryTerm comparison() {
        const QueryToken& key = word(Text::tr("a condition, such as name = Pipe*"));
        if (peek().kind != QueryToken::Operator) {
            expected(Text::tr("=, !=, <, <=, > or >="),
                     peek().isWord() ? Text::tr(" Put quotes around a key with spaces.") : QString());
        }
        KeyCondition condition{QueryKey(key.text), testOfOperator(take().text)};
        const QueryToken given = value(Text::tr("a value"));
        condition.text = given.text.toStdString();
        if (condition.key.isMeasure()) {
            condition.number = measured(given, condition.key.kind());
        } else if (const std::optional<Quantity> quantity = quantityIn(given.text)) {
            condition.hasUnit = quantity->power > 0;
            condition.number = quantity->number;
        } else if (condition.test >= KeyCondition::Less && given.kind == QueryToken::Bare &&
                   resemblesQuantity(given.text)) {
            fail(given.range, Text::tr("This unit is unknown. Put the value in quotes to compare it as text."));
        }
        return {.kind = QueryTerm::Meets, .condition = std::move(condition), .range = key.range};
    }

    const QString& text_;
    std::vector<QueryToken> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
};

} // namespace

QueryTerm parseQueryTerms(const QString& text) {
    return QueryParser(text).whole();
}

bool startsForm(const QueryToken& token) {
    return phraseAt(token) != nullptr;
}

QStringList formPhrases() {
    QStringList phrases;
    for (const auto& [first, second] : phrasesOfForms) {
        phrases << (second != nullptr ? QString(first) + ' ' + second : QString(first));
    }
    return phrases;
}

} // namespace lariat
