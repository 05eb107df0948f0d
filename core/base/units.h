#pragma once

#include <QString>

#include <array>
#include <cmath>
#include <optional>

namespace lariat {

struct Unit {
    const char* symbol;
    double metres;

    bool operator==(const Unit& other) const { return metres == other.metres; }
};

inline constexpr std::array<Unit, 7> units{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"um", 1e-6}, {"km", 1000}, {"in", 0.0254}, {"ft", 0.3048}}};

/// The length in metres of the unit with this symbol.
[[nodiscard]] std::optional<double> parseUnit(QString symbol);

/// The one of `units` that is this long, but for rounding.
[[nodiscard]] std::optional<Unit> unitOfLength(double metres);

/// A finite number, with a decimal point or a decimal comma. "1,500" could be either, so it is refused unless the
/// user's locale has decimal commas.
[[nodiscard]] std::optional<double> parseNumber(QString text);

/// A whole number, whose thousands may be set off in any of the usual ways.
[[nodiscard]] std::optional<double> parseCount(QString text);

/// A number of metres to some power.
struct Quantity {
    double number = NAN;
    int power = 0; ///< 1 for a length, 2 for an area, 3 for a volume, and 0 without a unit
};

/// Such as "2.5", "40 mm", "5ft 3 1/2in", "3m²" or "20l". Flags, fields and queries all read this, and sums are made of
/// it.
[[nodiscard]] std::optional<Quantity> parseQuantity(const QString& text);

/// A number, or a sum with + − × ÷ and brackets, such as "360/7".
[[nodiscard]] std::optional<double> parseSum(const QString& text);

/// A length or a sum of them, such as "2.5", "40 mm", "5ft 3 1/2in" or "3*40mm + 1", in metres.
[[nodiscard]] std::optional<double> parseLength(const QString& text);
/// The same, where a number without a unit is in `unit`.
[[nodiscard]] std::optional<double> parseLengthIn(const Unit& unit, const QString& text);

/// A length that is not negative, such as "5mm", in metres.
[[nodiscard]] std::optional<double> parseSize(const QString& text);
[[nodiscard]] std::optional<double> parseSizeIn(const Unit& unit, const QString& text);
/// A number from 0 to 100, with or without "%".
[[nodiscard]] std::optional<double> parsePercentage(QString text);
/// A whole number that is not negative, with or without "tris".
[[nodiscard]] std::optional<double> parseTriangles(QString text);

/// With as many decimals as tell lengths apart that differ by `within` metres.
[[nodiscard]] QString formatLengthIn(const Unit& unit, double metres, double within);

/// Three significant digits in mm, m or km, whichever reads best.
/// `reference` lets several lengths share the unit that suits it.
[[nodiscard]] QString formatLength(double metres, std::optional<double> reference = {});

/// A count with the user's thousands separator.
[[nodiscard]] QString formatCount(std::size_t count);

/// "1 object" or "4,210 objects".
[[nodiscard]] QString formatObjects(std::size_t count);
[[nodiscard]] QString formatTriangles(std::size_t count);

} // namespace lariat
