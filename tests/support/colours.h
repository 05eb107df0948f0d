#pragma once

#include <QColor>

#include <algorithm>
#include <array>

namespace lariat::test {

/// 0, 1 or 2 where red, green or blue clearly leads, and otherwise -1.
inline int hueOf(const QColor& colour) {
    const std::array parts{colour.red(), colour.green(), colour.blue()};
    const auto lead = static_cast<int>(std::ranges::max_element(parts) - parts.begin());
    return parts.at(lead) > std::max(parts.at((lead + 1) % 3), parts.at((lead + 2) % 3)) + 20 ? lead : -1;
}

} // namespace lariat::test
