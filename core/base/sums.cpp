// Reads sums, as people type them into a field.
#include "core/base/units.h"

#include <QRegularExpression>

#include <cmath>

namespace lariat {
namespace {

/// A number of metres to some power. One that is not a number marks a mistake, and spreads to the result.
struct Amount {
    double number = NAN;
    int power = 0;
};

class SumReader {
public:
    /// `bare` is the unit of a plain number that is added to a length.
    SumReader(QString text, double bare) : text_(std::move(text)), bare_(bare) {}

    Amount whole() {
        constexpr qsizetype longest = 400; // which also bounds the depth of brackets
        const Amount result = text_.size() <= longest ? sum() : Amount();
        return QStringView(text_).mid(at_).trimmed().isEmpty() && std::isfinite(result.number) ? result : Amount();
    }

private:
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

    [[nodiscard]] double metresOf(const Amount& amount) const {
        return amount.power == 1 ? amount.number : (amount.power == 0 ? amount.number * bare_ : NAN);
    }

    Amount sum() { // NOLINT(misc-no-recursion)
        Amount total = product();
        for (bool minus = false; (minus = take(u"-−")) || take(u"+");) {
            Amount term = product();
            term.number = minus ? -term.number : term.number;
            total = total.power == term.power ? Amount{total.number + term.number, total.power}
                                              : Amount{metresOf(total) + metresOf(term), 1};
        }
        return total;
    }

    Amount product() { // NOLINT(misc-no-recursion)
        Amount total = factor();
        for (bool divides = false; (divides = take(u"/÷")) || take(u"*×");) {
            const Amount by = factor();
            total = divides ? Amount{total.number / by.number, total.power - by.power}
                            : Amount{total.number * by.number, total.power + by.power};
        }
        return total;
    }

    Amount factor() { // NOLINT(misc-no-recursion)
        const double sign = take(u"-−") ? -1 : 1;
        std::ignore = sign > 0 && take(u"+");
        Amount amount;
        if (take(u"(")) {
            amount = sum();
            amount.number = take(u")") ? amount.number : NAN;
            if (const std::optional<double> metres = unit()) {
                amount = {amount.number * *metres, amount.power + 1};
            }
        } else if (const std::optional<double> first = length()) {
            amount = {*first, 1};
            while (const std::optional<double> more = length()) { // 5ft 3in
                amount.number += *more;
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

    std::optional<double> unit() {
        static const QRegularExpression symbol(R"(\s*(\p{L}+|['′"″]))");
        const QString word = take(symbol).captured(1);
        if (word.isEmpty()) {
            return std::nullopt;
        }
        const bool feet = word == "'" || word == u"′";
        return parseUnit(word[0].isLetter() ? word : (feet ? "ft" : "in")).value_or(NAN);
    }

    /// A number or a fraction, and its unit: "40 mm", "3/4in", "2 1/2in". If there is none, nothing is taken.
    std::optional<double> length() {
        static const QRegularExpression fraction(R"(\s*(?:(\d+)\s+)?(\d+)/(\d+))");
        const qsizetype start = at_;
        const QRegularExpressionMatch parts = take(fraction);
        const double count = parts.hasMatch() ? parts.captured(1).toDouble() +
                                                    parts.captured(2).toDouble() / parts.captured(3).toDouble()
                                              : number();
        const std::optional<double> metres = at_ > start ? unit() : std::nullopt;
        at_ = metres ? at_ : start;
        return metres ? std::optional(count * *metres) : std::nullopt;
    }

    QString text_;
    qsizetype at_ = 0;
    double bare_;
};

} // namespace

std::optional<double> parseSum(const QString& text) {
    const Amount amount = SumReader(text, NAN).whole();
    return amount.power == 0 && !std::isnan(amount.number) ? std::optional(amount.number) : std::nullopt;
}

std::optional<double> parseLengthIn(const Unit& unit, const QString& text) {
    const Amount amount = SumReader(text, unit.metres).whole();
    const double metres = amount.power == 0 ? amount.number * unit.metres : amount.number;
    return (amount.power == 0 || amount.power == 1) && std::isfinite(metres) ? std::optional(metres) : std::nullopt;
}

std::optional<double> parseLength(const QString& text) {
    return parseLengthIn(units.front(), text);
}

} // namespace lariat
