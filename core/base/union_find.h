#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace lariat {

/// Disjoint sets of the numbers below a limit, with path halving. Each set is named after its smallest member.
class UnionFind {
public:
    explicit UnionFind(std::size_t limit) : parents_(limit) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        const auto [low, high] = std::minmax({find(a), find(b)});
        parents_[high] = low;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace lariat
