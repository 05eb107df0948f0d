#pragma once

#include <QString>

#include <vector>

namespace lariat {

/// A stretch of a query's text, as `QString` counts.
struct TextRange {
    qsizetype start = 0;
    qsizetype length = 0;

    [[nodiscard]] qsizetype end() const { return start + length; }
};

struct QueryToken {
    enum Kind { Bare, Quoted, Unclosed, Operator, Open, Close, Comma, End };

    Kind kind;
    TextRange range;
    QString text; ///< without its quotes

    [[nodiscard]] bool isWord() const { return kind == Bare || kind == Quoted || kind == Unclosed; }
    [[nodiscard]] bool is(const char* keyword) const {
        return kind == Bare && text.compare(QLatin1String(keyword), Qt::CaseInsensitive) == 0;
    }
};

/// Double quotes work as in a recipe's step: they hold spaces and operators, and between them "" is a quote. A word may
/// also start with a single or a typographic one. Takes any text, so that one that is half typed can be completed. The
/// last token is the `End`.
[[nodiscard]] std::vector<QueryToken> queryTokens(const QString& text);

/// Any key, value or set's name as one word of a query. It is quoted only if it must be.
[[nodiscard]] QString queryWord(const QString& text);

/// With a space for each line break, tab or other control character of ASCII.
[[nodiscard]] QString onOneLine(QString text);

} // namespace lariat
