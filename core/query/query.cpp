#include "core/query/query.h"

#include "core/base/utf8.h"

namespace lariat {
namespace {

/// From 1, in characters.
qsizetype columnAt(const QString& text, qsizetype place) {
    const QStringView before = QStringView(text).left(place);
    return 1 + std::ranges::count_if(before, [](QChar unit) { return !unit.isLowSurrogate(); });
}

} // namespace

QueryError::QueryError(const QString& text, TextRange range, QString reason)
    : Error(Text::tr("Column %1: %2").arg(QString::number(columnAt(text, range.start)), reason)), text_(text),
      range_(range), reason_(std::move(reason)) {}

QStringList QueryError::pointer() const {
    constexpr qsizetype reach = 35;
    const qsizetype start = std::max<qsizetype>(range_.start - reach, 0);
    const QString shown = text_.mid(start, range_.start - start + reach);
    return {shown, QString(columnAt(shown, range_.start - start) - 1, ' ') +
                       QString(std::clamp<qsizetype>(range_.length, 1, reach), '^')};
}

bool QueryTerm::uses(Kind wanted) const {
    return kind == wanted ||
           std::ranges::any_of(operands, [&](const QueryTerm& operand) { return operand.uses(wanted); });
}

bool QueryTerm::isCostly() const {
    return kind >= Buried || kind == InSet || condition.key.isMeasure() ||
           std::ranges::any_of(operands, &QueryTerm::isCostly);
}

Query Query::parse(const QString& text) {
    if (text.size() > mostCharacters) {
        throw QueryError(text, {mostCharacters, text.size() - mostCharacters},
                         Text::tr("A query can have at most %1 characters.").arg(mostCharacters));
    }
    Query query;
    query.text_ = onOneLine(text);
    query.root_ = std::make_shared<const QueryTerm>(parseQueryTerms(query.text_));
    return query;
}

std::optional<QueryError> mistakeIn(const QString& text) {
    try {
        std::ignore = Query::parse(text);
        return std::nullopt;
    } catch (const QueryError& mistake) {
        return mistake;
    }
}

QString queryForValue(const QueryKey& key, std::string_view value) {
    return key.text() + " == " + queryWord(toQString(value));
}

} // namespace lariat
