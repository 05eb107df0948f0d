#pragma once

#include "core/math/float4.h"
#include "core/math/ray.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace lariat {

/// A bounding volume hierarchy with four branches to a node, over objects or over one mesh's primitives.
///
/// Boxes are floats relative to the tree's centre, padded by more than a float test can err. A search may therefore
/// offer an item needlessly but never misses one; the exact test is the caller's. The walks are in the files
/// beside this.
class Bvh {
public:
    using Items = std::span<const std::uint32_t>;

    /// No tree is deeper, so searches keep their stacks in arrays.
    static constexpr std::size_t maxDepth = 48;

    struct alignas(64) Node {
        std::array<std::array<Float4, 3>, 2> bounds; ///< [low or high][axis][lane]
        std::array<std::uint32_t, 5> offsets;        ///< lane i holds the items from offsets[i] to offsets[i + 1]
        std::uint32_t firstChild;                    ///< the node of lane 0; those of the other inner lanes follow
        std::uint32_t innerLanes;                    ///< lanes below this lead to nodes, the others are leaves
        std::uint32_t usedLanes;                     ///< one bit each
    };

    Bvh() = default;
    /// `boxOf` gives each item's box, which must be in range. It is called from several threads.
    Bvh(std::vector<std::uint32_t> items, const std::function<Box(std::uint32_t)>& boxOf, std::uint32_t leafSize);

    /// Over the items from 0 to `count`.
    Bvh(std::size_t count, const std::function<Box(std::uint32_t)>& boxOf, std::uint32_t leafSize = 4);

    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const Vec3& centre() const { return centre_; }
    [[nodiscard]] Items items() const { return items_; }
    /// The root is node 0.
    [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }

    /// Null if the lane is a leaf.
    [[nodiscard]] const Node* child(const Node& node, unsigned lane) const {
        return lane < node.innerLanes ? &nodes_[node.firstChild + lane] : nullptr;
    }

    /// All the items below one lane of a node: a subtree is one contiguous range.
    [[nodiscard]] Items items(const Node& node, unsigned lane) const {
        return {items_.data() + node.offsets[lane], node.offsets[lane + 1] - node.offsets[lane]};
    }
    [[nodiscard]] Box box(const Node& node, unsigned lane) const {
        const auto& [low, high] = node.bounds;
        return {centre_ + Vec3(low[0][lane], low[1][lane], low[2][lane]),
                centre_ + Vec3(high[0][lane], high[1][lane], high[2][lane])};
    }

private:
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
    Vec3 centre_{0.0};
    Box bounds_;
};

} // namespace lariat
