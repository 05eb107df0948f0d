#include "core/mesh/adjacency.h"

#include <utility>

namespace lariat {

bool EdgeUses::balanced() {
    bool even = true;
    forEachEdge([&](std::span<const EdgeUse> edge) { even = even && netWeight(edge) == 0; });
    return even;
}

void EdgeUses::sort() {
    if (std::exchange(sorted_, true)) {
        return;
    }
    std::vector<std::uint32_t> lows(uses_.size());
    std::ranges::transform(uses_, lows.begin(), &EdgeUse::low);
    const Buckets byLow(lows, pointLimit_);
    std::vector<EdgeUse> sorted;
    sorted.reserve(uses_.size());
    for (std::uint32_t point = 0; point < pointLimit_; ++point) {
        for (const std::uint32_t use : byLow[point]) {
            sorted.push_back(uses_[use]);
        }
        std::ranges::sort(std::span(sorted).last(byLow[point].size()), {},
                          [](const EdgeUse& use) { return std::uint64_t{use.high} << 32 | use.owner; });
    }
    uses_ = std::move(sorted);
}

} // namespace lariat
