#include "core/query/quantity.h"

#include "core/base/units.h"
#include "core/query/values.h"

#include <QRegularExpression>

#include <cmath>

namespace lariat {
namespace {

/// The number, the unit and its power.
QRegularExpressionMatch quantityParts(const QString& text) {
    static const QRegularExpression form(
        QStringLiteral(R"(\A\+?([-−]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)(?: *(\p{L}++)\^?([23²³])?)?\z)"));
    return form.match(text);
}

} // namespace

std::optional<QueryQuantity> QueryQuantity::parse(const QString& text) {
    const QRegularExpressionMatch parts = quantityParts(text);
    const std::optional<double> number = numberIn(parts.captured(1).replace(u'−', '-').toStdString());
    const QString symbol = parts.captured(2).replace(u'µ', 'u');
    const QString power = parts.captured(3);
    if (!number) {
        return std::nullopt;
    }
    if (symbol.isEmpty()) {
        return QueryQuantity{*number, 0};
    }
    if (symbol.toLower() == "l" && power.isEmpty()) {
        return QueryQuantity{*number / 1000, 3};
    }
    const std::optional<double> metres = parseUnit(symbol);
    const int dimensions = power.isEmpty() ? 1 : power[0].digitValue();
    const double value = *number * std::pow(metres.value_or(1), dimensions);
    return metres && std::isfinite(value) ? std::optional(QueryQuantity{value, dimensions}) : std::nullopt;
}

bool QueryQuantity::resembles(const QString& text) {
    return !quantityParts(text).captured(2).isEmpty();
}

} // namespace lariat
