#pragma once

#include <QString>

#include <optional>

namespace lariat {

/// A number as a query has it: with a decimal point whatever the locale, and perhaps a unit.
struct QueryQuantity {
    double value = 0;   ///< in metres, square metres or cubic metres
    int dimensions = 0; ///< 1, 2 or 3 for those, and 0 without a unit

    /// Such as "2.5", "40mm", "3 m2", "3m²" or "20l".
    [[nodiscard]] static std::optional<QueryQuantity> parse(const QString& text);
    /// Whether it is a number followed by letters, even if those are no unit.
    [[nodiscard]] static bool resembles(const QString& text);
};

} // namespace lariat
