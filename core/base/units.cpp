#include "core/base/units.h"

#include "core/base/error.h"

#include <QLocale>
#include <QRegularExpression>

namespace lariat {
namespace {

/// Reads sums, as people type them into a field. A quantity that is not a number marks a mistake, and spreads to the
/// result.
class SumReader {
public:
    /// `bare` is the unit of a plain number that is added to a length.
    SumReader(QString text, double bare) : text_(std::move(text)), bare_(bare) {}

    std::optional<Quantity> wholeSum() { return whole(&SumReader::sum); }
    std::optional<Quantity> wholeQuantity() { return whole(&SumReader::factor); }

private:
    std::optional<Quantity> whole(Quantity (SumReader::*rule)()) {
        constexpr qsizetype longest = 400; // which also bounds the depth of brackets
        const Quantity result = text_.size() <= longest ? (this->*rule)() : Quantity();
        const bool isAll = QStringView(text_).mid(at_).trimmed().isEmpty();
        return isAll && std::isfinite(result.number) ? std::optional(result) : std::nullopt;
    }

    bool take(QStringView signs) {
        while (at_ < text_.size() && text_[at_].isSpace()) {
            ++at_;
        }
        const bool found = at_ < text_.size() && signs.contains(text_[at_]);
        at_ += found ? 1 : 0;
        return found;
    }

    QRegularExpressionMatch take(const QRegularExpression& pattern) {
        QRegularExpressionMatch match =
            pattern.match(text_, at_, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        at_ = match.hasMatch() ? match.capturedEnd() : at_;
        return match;
    }

    [[nodiscard]] double metresOf(const Quantity& amount) const {
        return amount.power == 1 ? amount.number : (amount.power == 0 ? amount.number * bare_ : NAN);
    }

    Quantity sum() { // NOLINT(misc-no-recursion)
        Quantity total = product();
        for (bool minus = false; (minus = take(u"-−")) || take(u"+");) {
            Quantity term = product();
            term.number = minus ? -term.number : term.number;
            total = total.power == term.power ? Quantity{total.number + term.number, total.power}
                                              : Quantity{metresOf(total) + metresOf(term), 1};
        }
        return total;
    }

    Quantity product() { // NOLINT(misc-no-recursion)
        Quantity total = factor();
        for (bool divides = false; (divides = take(u"/÷")) || take(u"*×");) {
            const Quantity by = factor();
            total = divides ? Quantity{total.number / by.number, total.power - by.power}
                            : Quantity{total.number * by.number, total.power + by.power};
        }
        return total;
    }

    Quantity factor() { // NOLINT(misc-no-recursion)
        const double sign = take(u"-−") ? -1 : 1;
        if (sign > 0) {
            take(u"+");
        }
        Quantity amount;
        if (take(u"(")) {
            amount = sum();
            amount.number = take(u")") ? amount.number : NAN;
            if (const std::optional<Quantity> each = unit()) {
                amount = {amount.number * each->number, amount.power + each->power};
            }
        } else if (const std::optional<Quantity> first = measure()) {
            amount = *first;
            while (const std::optional<Quantity> more = measure()) { // 5ft 3in
                amount.number += more->power == amount.power ? more->number : NAN;
            }
        } else {
            amount.number = number();
        }
        return {sign * amount.number, amount.power};
    }

    double number() {
        static const QRegularExpression digits(R"(\s*([\d.,]+([eE][-+]?\d+)?))");
        return parseNumber(take(digits).captured(1)).value_or(NAN);
    }

    /// The 3 of "5ft3in" is no power.
    std::optional<Quantity> unit() {
        static const QRegularExpression symbol(R"(\s*(\p{L}+|['′"″])(?:\^?([23²³])(?!\s*[\d.,\p{L}'′"″]|/\d))?)");
        const QRegularExpressionMatch match = take(symbol);
        const QString word = match.captured(1);
        if (word.isEmpty()) {
            return std::nullopt;
        }
        const int power = match.capturedLength(2) == 0 ? 1 : match.captured(2)[0].digitValue();
        if (word.toLower() == "l" && power == 1) {
            return Quantity{0.001, 3};
        }
        const bool feet = word == "'" || word == u"′";
        const double metres = parseUnit(word[0].isLetter() ? word : (feet ? "ft" : "in")).value_or(NAN);
        return Quantity{std::pow(metres, power), power};
    }

    /// A number or a fraction, and its unit: "40 mm", "3/4in", "2 1/2in". If there is none, nothing is taken.
    std::optional<Quantity> measure() {
        static const QRegularExpression fraction(R"(\s*(?:(\d+)\s+)?(\d+)/(\d+))");
        const qsizetype start = at_;
        const QRegularExpressionMatch parts = take(fraction);
        const double count = parts.hasMatch() ? parts.captured(1).toDouble() +
                                                    parts.captured(2).toDouble() / parts.captured(3).toDouble()
                                              : number();
        const std::optional<Quantity> each = at_ > start ? unit() : std::nullopt;
        at_ = each ? at_ : start;
        return each ? std::optional(Quantity{count * each->number, each->power}) : std::nullopt;
    }

    QString text_;
    qsizetype at_ = 0;
    double bare_;
};

} // namespace

std::optional<double> parseUnit(QString symbol) {
    symbol.replace(u'\u00b5', 'u').replace(u'\u03bc', 'u'); // the micro sign, and mu
    for (const Unit& unit : units) {
        if (symbol.compare(QLatin1String(unit.symbol), Qt::CaseInsensitive) == 0) {
            return unit.metres;
        }
    }
    return std::nullopt;
}

std::optional<Unit> unitOfLength(double metres) {
    const auto* const found =
        std::ranges::find_if(units, [&](const Unit& unit) { return std::abs(metres / unit.metres - 1) < 1e-5; });
    return found != units.end() ? std::optional(*found) : std::nullopt;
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
    return parseSizeIn(units.front(), text);
}

std::optional<double> parseSizeIn(const Unit& unit, const QString& text) {
    const auto length = parseLengthIn(unit, text);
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

QString formatTriangles(std::size_t count) {
    return count == 1 ? Text::tr("1 triangle") : Text::tr("%1 triangles").arg(formatCount(count));
}

QString formatObjects(std::size_t count) {
    return count == 1 ? Text::tr("1 object") : Text::tr("%1 objects").arg(formatCount(count));
}

std::optional<Quantity> parseQuantity(const QString& text) {
    return text.contains('(') ? std::nullopt : SumReader(text, NAN).wholeQuantity();
}

std::optional<double> parseSum(const QString& text) {
    const std::optional<Quantity> sum = SumReader(text, NAN).wholeSum();
    return sum && sum->power == 0 ? std::optional(sum->number) : std::nullopt;
}

std::optional<double> parseLengthIn(const Unit& unit, const QString& text) {
    const Quantity sum = SumReader(text, unit.metres).wholeSum().value_or(Quantity());
    const double metres = sum.power == 0 ? sum.number * unit.metres : sum.number;
    return (sum.power == 0 || sum.power == 1) && std::isfinite(metres) ? std::optional(metres) : std::nullopt;
}

std::optional<double> parseLength(const QString& text) {
    return parseLengthIn(units.front(), text);
}

} // namespace lariat
