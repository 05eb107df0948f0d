#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lariat {

/// Which of a file's nodes holds which, where one may be held by several and is then placed in each.
/// So a small file can stand for a vast tree, or an endless one.
class NodeGraph {
public:
    /// Adds the next node. Its children may be nodes that are yet to be added.
    void add(std::span<const std::uint32_t> children);

    // These need every node to be there.

    [[nodiscard]] std::span<const std::uint32_t> childrenOf(std::size_t node) const {
        return std::span(children_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }
    /// The nodes that none holds.
    [[nodiscard]] std::vector<std::uint32_t> orphans() const;
    /// How many nodes placing `roots` makes. Throws `Error` for a loop, or past a limit.
    [[nodiscard]] std::size_t countFrom(std::span<const std::uint32_t> roots) const;

private:
    [[nodiscard]] std::vector<std::uint32_t> parentCounts() const;

    std::vector<std::uint32_t> children_;
    std::vector<std::size_t> starts_{0};
};

} // namespace lariat
