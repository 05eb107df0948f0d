#pragma once

#include "core/base/error.h"
#include "core/query/condition.h"
#include "core/query/tokens.h"

namespace lariat {

/// A mistake at some place in a query's text. Its message starts with the column.
class QueryError : public Error {
public:
    QueryError(const QString& text, TextRange range, QString reason);

    [[nodiscard]] const QString& text() const { return text_; }
    [[nodiscard]] TextRange range() const { return range_; }
    /// The message, without the column.
    [[nodiscard]] const QString& reason() const { return reason_; }
    /// Two lines for a terminal: the text around the mistake, and marks under it.
    [[nodiscard]] QStringList pointer() const;

private:
    QString text_;
    TextRange range_;
    QString reason_;
};

/// One form of a query, with those that it is made of.
struct QueryTerm {
    enum Kind {
        All,
        Selected,
        InSet,
        Meets,
        Matching, ///< as plain text in a search field does
        Not,
        And,
        Or,
        // These read the geometry.
        Buried,
        HardlySeen,
        Like,
        Within,
        NearPoint,
        Connected, ///< to its first operand, through its second
        Inside,
        Clashing,
    };

    Kind kind = All;
    std::vector<QueryTerm> operands{};
    KeyCondition condition{}; ///< of `Meets`
    QString text{};           ///< of `InSet` and `Matching`
    TextRange range{};        ///< of the key or the set's name
    TextRange whole{};
    std::optional<double> limit{}; ///< a distance, the tolerance of `Like`, or the percentage of `HardlySeen`
    Vec3 point{};

    /// Whether it may take long even in a scene of few objects. A set may, since it can be any query.
    [[nodiscard]] bool isCostly() const;
    /// Whether it, or a term that it is made of, is of that kind.
    [[nodiscard]] bool uses(Kind wanted) const;
};

/// A question about objects, in the language of docs/reference/queries.md. It belongs to no scene, and copies are
/// cheap.
class Query {
public:
    static constexpr qsizetype mostCharacters = 100'000;
    static constexpr int mostDepth = 64;

    /// `all`.
    Query() = default;
    /// Throws `QueryError`.
    [[nodiscard]] static Query parse(const QString& text);
    /// The same, but no text is `all`.
    [[nodiscard]] static Query parseOrAll(const QString& text) { return text.isEmpty() ? Query() : parse(text); }

    /// As it was written, on one line.
    [[nodiscard]] const QString& text() const { return text_; }
    [[nodiscard]] const QueryTerm& root() const { return *root_; }

    bool operator==(const Query& other) const { return text_ == other.text_; }

private:
    QString text_ = "all";
    std::shared_ptr<const QueryTerm> root_ = std::make_shared<const QueryTerm>();
};

[[nodiscard]] std::optional<QueryError> mistakeIn(const QString& text);

/// The text of the query for the objects that have just this value, whatever signs and case it has.
[[nodiscard]] QString queryForValue(const QueryKey& key, std::string_view value);

/// The grammar behind `Query::parse`.
[[nodiscard]] QueryTerm parseQueryTerms(const QString& text);

/// Whether a form can start with this word, other than as a key.
[[nodiscard]] bool startsForm(const QueryToken& token);

/// The words with which the forms start, such as "connected to".
[[nodiscard]] QStringList formPhrases();

} // namespace lariat
