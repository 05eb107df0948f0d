#pragma once

#include "core/bvh/walk_nearest.h"

namespace lariat {

/// One lane of a node, with all that is below it.
struct Subtree {
    const Bvh* tree;
    const Bvh::Node* node;
    unsigned lane;

    [[nodiscard]] Bvh::Items items() const { return tree->items(*node, lane); }
    [[nodiscard]] const Bvh::Node* child() const { return tree->child(*node, lane); }
};

/// Subtrees of at most `size` items, or else leaves, that hold all of a tree between them. It must not be empty.
inline std::vector<Subtree> subtreesOf(const Bvh& tree, std::size_t size) {
    std::vector<Subtree> subtrees;
    for (std::vector nodes{&tree.node(0)}; !nodes.empty();) {
        const Bvh::Node* node = nodes.back();
        nodes.pop_back();
        for (unsigned lanes = node->usedLanes; lanes != 0; lanes &= lanes - 1) {
            const Subtree subtree{&tree, node, static_cast<unsigned>(std::countr_zero(lanes))};
            if (subtree.child() != nullptr && subtree.items().size() > size) {
                nodes.push_back(subtree.child());
            } else {
                subtrees.push_back(subtree);
            }
        }
    }
    return subtrees;
}

/// The broad phase for all pairs: calls `found(item, item)` for each leaf of `part` and each of `tree` whose boxes may
/// be within `reach`. In its own tree it looks only at later leaves, so the parts together give each pair once. Leaves
/// must hold one item.
template <class Found>
void walkOverlaps(const Subtree& part, const Bvh& tree, double reach, const Found& found) {
    std::vector<std::pair<Subtree, Subtree>> pending;
    const auto open = [&](const Bvh& opened, const Bvh::Node& node, const Subtree& other, bool isOfPart) {
        const LaneBox box(other.tree->box(*other.node, other.lane), reach, opened.centre());
        Float4 distances;
        for (unsigned lanes = box.lanesWithin(node, box.limit(), distances); lanes != 0; lanes &= lanes - 1) {
            const Subtree child{&opened, &node, static_cast<unsigned>(std::countr_zero(lanes))};
            const Subtree& a = isOfPart ? child : other;
            const Subtree& b = isOfPart ? other : child;
            if (a.tree != b.tree || a.items().begin() + 1 < b.items().end()) {
                pending.emplace_back(a, b);
            }
        }
    };
    open(tree, tree.node(0), part, false);
    while (!pending.empty()) {
        const auto [a, b] = pending.back();
        pending.pop_back();
        if (a.items().size() > b.items().size()) {
            open(*a.tree, *a.child(), b, true);
        } else if (b.child() != nullptr) {
            open(tree, *b.child(), a, false);
        } else {
            found(a.items().front(), b.items().front());
        }
    }
}

} // namespace lariat
