#include "core/query/tokens.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace lariat {
namespace {

qsizetype lengthOfOperator(QStringView text) {
    constexpr std::array<QStringView, 8> operators{u"==", u"!=", u"<>", u"<=", u">=", u"=", u"<", u">"};
    const auto* const symbol = std::ranges::find_if(operators, [&](QStringView each) { return text.startsWith(each); });
    return symbol == operators.end() ? 0 : symbol->size();
}

bool endsWord(QStringView rest) {
    return rest[0].isSpace() || QStringView(u"(),").contains(rest[0]) || lengthOfOperator(rest) > 0;
}

/// What closes the quote that `character` opens, or null. Within a word an apostrophe is just that.
QChar closingQuote(QChar character, bool startsWord) {
    if (character == '"' || (startsWord && character == '\'')) {
        return character;
    }
    return startsWord && character == u'“' ? QChar(u'”') : QChar();
}

QueryToken wordAt(const QString& text, qsizetype start) {
    QueryToken word{QueryToken::Bare, {start, 0}, {}};
    QChar awaited;
    qsizetype at = start;
    for (; at < text.size() && (!awaited.isNull() || !endsWord(QStringView(text).mid(at))); ++at) {
        if (awaited.isNull()) {
            awaited = closingQuote(text[at], at == start);
            if (awaited.isNull()) {
                word.text += text[at];
            } else {
                word.kind = QueryToken::Quoted;
            }
        } else if (text[at] != awaited) {
            word.text += text[at];
        } else if (at + 1 < text.size() && text[at + 1] == awaited) {
            word.text += text[++at];
        } else {
            awaited = QChar();
        }
    }
    word.kind = awaited.isNull() ? word.kind : QueryToken::Unclosed;
    word.range.length = at - start;
    return word;
}

QueryToken tokenAt(const QString& text, qsizetype start) {
    if (const qsizetype mark = QStringView(u"(),").indexOf(text[start]); mark >= 0) {
        return {std::array{QueryToken::Open, QueryToken::Close, QueryToken::Comma}.at(mark), {start, 1}, text[start]};
    }
    if (const qsizetype length = lengthOfOperator(QStringView(text).mid(start)); length > 0) {
        return {QueryToken::Operator, {start, length}, text.mid(start, length)};
    }
    return wordAt(text, start);
}

} // namespace

std::vector<QueryToken> queryTokens(const QString& text) {
    std::vector<QueryToken> tokens;
    for (qsizetype at = 0; at < text.size();) {
        at = text[at].isSpace() ? at + 1 : tokens.emplace_back(tokenAt(text, at)).range.end();
    }
    tokens.push_back({QueryToken::End, {text.size(), 0}, {}});
    return tokens;
}

QString queryWord(const QString& text) {
    static const QRegularExpression bare(R"(\A(?!(?i)(and|or|not|through)\z)[\p{L}\p{N}_.\-]+\z)");
    return bare.match(text).hasMatch() ? text : '"' + onOneLine(text).replace('"', "\"\"") + '"';
}

QString onOneLine(QString text) {
    for (QChar& character : text) {
        character = character < ' ' ? QChar(' ') : character;
    }
    return text;
}

} // namespace lariat
