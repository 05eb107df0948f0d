#include "render/draw_budget.h"

#include <algorithm>

namespace lariat {

void DrawBudget::record(std::size_t cost, double milliseconds) {
    constexpr double least = 50'000;
    const auto spent = static_cast<double>(cost);
    const bool slow = milliseconds > frameMilliseconds;
    const bool slowAgain = slow && slowCost_;
    if (slow) {
        slowCost_ = spent;
    } else if (spent >= slowCost_.value_or(0) * 0.7) {
        slowCost_.reset();
    }
    if (!slow && spent <= triangles_ / 3) { // it was all overhead, and says nothing of a large one
        return;
    }
    // In small steps, so that one stall, such as a shader being compiled, does not spoil the next picture. When it
    // happens again, the step down is from what was drawn, which may be far less than was allowed.
    const double lowest = 0.85 * (slowAgain ? std::min(spent, triangles_) : triangles_);
    const double fitting = spent * frameMilliseconds / std::max(milliseconds, 0.1);
    triangles_ = std::clamp(std::clamp(fitting, lowest, 1.3 * triangles_), least, most_);
}

} // namespace lariat
