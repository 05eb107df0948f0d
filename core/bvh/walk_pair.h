#pragma once

#include "core/bvh/bvh.h"

namespace lariat {

/// A part of a tree: a node, a leaf, or one item.
template <class Bounds>
struct Branch {
    Bounds bounds;
    const Bvh::Node* node; ///< null for a leaf or an item
    const std::uint32_t* items;
    std::uint32_t count; ///< of the items
    float size;          ///< the larger of two branches is opened first; less than zero for an item

    [[nodiscard]] bool isItem() const { return size < 0; }
};

/// Descends two trees together, the nearest branches first (Ericson, Real-Time Collision Detection, 6.3).
///
/// `a.open(branch, children)` fills in up to four children, and returns their number. `search` has:
/// - `distance(bounds, bounds)`, which is no more than that of any two items in them;
/// - `reach()`, beyond which branches are dropped, and which may fall as the walk goes on;
/// - `worthOpening(branch, branch)`, a closer look at two that are within reach;
/// - `found(item, item)`. The walk stops, and returns true, when that does.
template <class Tree, class Bounds, class Search>
// NOLINTNEXTLINE(misc-no-recursion): trees are shallow
bool walkPair(const Tree& a, const Branch<Bounds>& first, const Tree& b, const Branch<Bounds>& second, Search& search) {
    if (first.isItem() && second.isItem()) {
        return search.found(*first.items, *second.items);
    }
    if (!search.worthOpening(first, second)) {
        return false;
    }
    const bool opensFirst = first.size >= second.size;
    std::array<Branch<Bounds>, 4> children;
    const unsigned count = opensFirst ? a.open(first, children) : b.open(second, children);

    std::array<std::pair<decltype(search.distance(first.bounds, second.bounds)), const Branch<Bounds>*>, 4> nearest;
    std::size_t kept = 0;
    for (const Branch<Bounds>& child : std::span(children).first(count)) {
        const auto distance =
            search.distance((opensFirst ? child : first).bounds, (opensFirst ? second : child).bounds);
        if (distance <= search.reach()) {
            std::size_t place = kept++;
            for (; place > 0 && nearest[place - 1].first > distance; --place) {
                nearest[place] = nearest[place - 1];
            }
            nearest[place] = {distance, &child};
        }
    }
    for (const auto& [distance, child] : std::span(nearest).first(kept)) {
        if (distance <= search.reach() &&
            walkPair(a, opensFirst ? *child : first, b, opensFirst ? second : *child, search)) {
            return true;
        }
    }
    return false;
}

} // namespace lariat
