#include "core/base/units.h"

#include "core/base/error.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace lariat {

std::optional<double> parseUnit(QString symbol) {
    symbol.replace(u'\u00b5', 'u').replace(u'\u03bc', 'u'); // the micro sign, and mu
    for (const Unit& unit : units) {
        if (symbol.compare(QLatin1String(unit.symbol), Qt::CaseInsensitive) == 0) {
            return unit.metres;
        }
    }
    return std::nullopt;
}

std::optional<double> parseNumber(QString text) {
    static const QRegularExpression ambiguous(R"(^\s*\D?[1-9]\d{0,2},\d{3}\s*$)");
    if (QLocale().decimalPoint() != ',' && ambiguous.match(text).hasMatch()) {
        return std::nullopt;
    }
    bool valid = false;
    const double value = text.replace(',', '.').replace(u'−', '-').toDouble(&valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> parseCount(QString text) {
    static const QRegularExpression whole(R"(^\s*(\d+|\d{1,3}([,.'’\h]\d{3})+)\s*$)");
    static const QRegularExpression separator(R"(\D)");
    return whole.match(text).hasMatch() ? parseNumber(text.remove(separator)) : std::nullopt;
}

std::optional<double> parseSize(const QString& text) {
    const auto length = parseLength(text);
    return length >= 0 ? length : std::nullopt;
}

std::optional<double> parsePercentage(QString text) {
    text.chop(text.endsWith('%') ? 1 : 0);
    const auto number = parseNumber(text);
    return number >= 0 && number <= 100 ? number : std::nullopt;
}

std::optional<double> parseTriangles(QString text) {
    text.chop(text.endsWith("tris") ? 4 : 0);
    bool valid = false;
    const qulonglong count = text.toULongLong(&valid);
    return valid ? std::optional(static_cast<double>(count)) : std::nullopt;
}

QString formatLengthIn(const Unit& unit, double metres, double within) {
    const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(unit.metres / within) - 1e-9)), 0, 12);
    return QString::number(metres / unit.metres + 0.0, 'f', decimals) + ' ' + unit.symbol;
}

QString formatLength(double metres, std::optional<double> reference) {
    const auto format = [](double value, const char* symbol) {
        const bool whole = std::abs(value) >= 100;
        return QString::number(value, whole ? 'f' : 'g', whole ? 0 : 3) + ' ' + symbol;
    };
    const double size = std::abs(reference.value_or(metres));
    if (size != 0 && size < 1) {
        return format(metres * 1000, "mm");
    }
    return size < 1000 ? format(metres, "m") : format(metres / 1000, "km");
}

QString formatCount(std::size_t count) {
    const QLocale locale = QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale();
    return locale.toString(static_cast<qulonglong>(count));
}

QString formatObjects(std::size_t count) {
    return count == 1 ? Text::tr("1 object") : Text::tr("%1 objects").arg(formatCount(count));
}

} // namespace lariat
