#include "core/io/import/node_graph.h"

#include "core/base/limits.h"

#include <ranges>

namespace lariat {

void NodeGraph::add(std::span<const std::uint32_t> children) {
    children_.insert(children_.end(), children.begin(), children.end());
    starts_.push_back(children_.size());
}

std::vector<std::uint32_t> NodeGraph::parentCounts() const {
    std::vector<std::uint32_t> counts(starts_.size() - 1);
    for (const std::uint32_t child : children_) {
        ++counts[child];
    }
    return counts;
}

std::vector<std::uint32_t> NodeGraph::orphans() const {
    const std::vector<std::uint32_t> counts = parentCounts();
    std::vector<std::uint32_t> nodes;
    for (std::uint32_t node = 0; node < counts.size(); ++node) {
        if (counts[node] == 0) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

std::size_t NodeGraph::countFrom(std::span<const std::uint32_t> roots) const {
    std::vector<std::uint32_t> waiting = parentCounts();
    std::vector<std::uint32_t> order = orphans(); // parents first
    std::vector<std::uint32_t> depths(waiting.size(), 1);
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const std::uint32_t child : childrenOf(order[next])) {
            limits::requireDepth(depths[child] = std::max(depths[child], depths[order[next]] + 1));
            if (--waiting[child] == 0) {
                order.push_back(child);
            }
        }
    }
    if (order.size() < waiting.size()) {
        throw Error(Text::tr("A node holds itself, or one of its own ancestors."));
    }
    std::vector<std::size_t> sizes(waiting.size(), 1);
    for (const std::uint32_t node : std::views::reverse(order)) {
        for (const std::uint32_t child : childrenOf(node)) {
            limits::requireNodes(sizes[node] += sizes[child]);
        }
    }
    std::size_t total = 0;
    for (const std::uint32_t root : roots) {
        limits::requireNodes(total += sizes[root]);
    }
    return total;
}

} // namespace lariat
