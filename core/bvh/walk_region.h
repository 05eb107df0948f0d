#pragma once

#include "core/bvh/bvh.h"

#include <algorithm>
#include <bit>

namespace lariat {

/// The tests that a shape has yet to pass: bit i for plane i, and `customTest`. With none left it is wholly inside.
using Tests = std::uint32_t;

inline constexpr std::size_t maxPlanes = 13;
inline constexpr Tests planeTests = (1U << maxPlanes) - 1;
inline constexpr Tests customTest = 1U << maxPlanes;

/// A plane made ready to test the four boxes of a node.
class LanePlane {
public:
    LanePlane() = default;
    LanePlane(const Plane& plane, const Vec3& centre, double margin) {
        const double scale = 1 / std::max(maxComponent(magnitudes(plane.normal)), 1e-200);
        const double slack = margin * plane.spread(Vec3(1.0));
        const auto narrow = [&](double value) {
            return splat(static_cast<float>(std::clamp(value * scale, -1e30, 1e30)));
        };
        for (int axis = 0; axis < 3; ++axis) {
            normal_[axis] = splat(static_cast<float>(plane.normal[axis] * scale));
            highSide_[axis] = plane.normal[axis] >= 0 ? 1 : 0;
        }
        outsideBelow_ = narrow(-plane(centre) - slack);
        insideAbove_ = narrow(-plane(centre) + slack);
    }

    [[nodiscard]] unsigned lanesOutside(const Bvh::Node& node) const {
        return lanesLess(height(node, 0), outsideBelow_);
    }
    [[nodiscard]] unsigned lanesInside(const Bvh::Node& node) const { return lanesLess(insideAbove_, height(node, 1)); }

private:
    /// Of each box's highest corner, or with `flip` its lowest.
    [[nodiscard]] Float4 height(const Bvh::Node& node, unsigned flip) const {
        return normal_[0] * node.bounds[highSide_[0] ^ flip][0] + normal_[1] * node.bounds[highSide_[1] ^ flip][1] +
               normal_[2] * node.bounds[highSide_[2] ^ flip][2];
    }

    std::array<Float4, 3> normal_;
    Float4 outsideBelow_;
    Float4 insideAbove_;
    std::array<unsigned, 3> highSide_;
};

/// One set of `Tests` for each of a node's four lanes, in one word.
class LaneTests {
public:
    /// Gives `test` to each lane whose bit is set in `lanes`.
    void addToLanes(unsigned lanes, Tests test) {
        // The product has four copies of `lanes`, 15 bits apart, which puts bit i of copy i at the foot of lane i.
        constexpr std::uint64_t fourCopies =
            1ULL | 1ULL << (laneBits - 1) | 1ULL << 2 * (laneBits - 1) | 1ULL << 3 * (laneBits - 1);
        constexpr std::uint64_t feet = 1ULL | 1ULL << laneBits | 1ULL << 2 * laneBits | 1ULL << 3 * laneBits;
        bits_ |= (lanes * fourCopies & feet) * test;
    }
    void add(unsigned lane, Tests tests) { bits_ |= std::uint64_t{tests} << (laneBits * lane); }
    /// The bits above `customTest` mean nothing.
    [[nodiscard]] Tests of(unsigned lane) const { return static_cast<Tests>(bits_ >> (laneBits * lane)); }

private:
    static constexpr unsigned laneBits = 16;
    static_assert(customTest < 1U << laneBits);

    std::uint64_t bits_ = 0;
};

/// The walk behind every region: drops subtrees that are outside, takes those inside whole, and opens the rest.
///
/// `classify(Box) -> Overlap` is the custom test. `visit(Bvh::Items, Tests) -> bool` gets each inside subtree with no
/// tests and each crossing leaf with those it has not passed. The walk stops, and returns true, when `visit` does.
/// Every box counts as `margin` larger on all sides.
template <class Classify, class Visit>
bool walkRegion(const Bvh& tree, std::span<const Plane> planes, Tests tests, double margin, const Classify& classify,
                const Visit& visit) {
    if (tree.empty()) {
        return false;
    }
    std::array<LanePlane, maxPlanes> lanePlanes;
    for (Tests rest = tests & planeTests; rest != 0; rest &= rest - 1) {
        const int plane = std::countr_zero(rest);
        lanePlanes[plane] = LanePlane(planes[plane], tree.centre(), margin);
    }

    struct Pending {
        std::uint32_t node;
        Tests tests;
    };
    std::array<Pending, 3 * Bvh::maxDepth + 4> stack;
    std::size_t height = 0;
    stack[height++] = {0, tests};
    while (height > 0) {
        const Pending step = stack[--height];
        const Bvh::Node& node = tree.node(step.node);
        unsigned lanes = node.usedLanes;
        LaneTests passed;
        for (Tests rest = step.tests & planeTests; rest != 0; rest &= rest - 1) {
            const int plane = std::countr_zero(rest);
            lanes &= ~lanePlanes[plane].lanesOutside(node);
            passed.addToLanes(lanePlanes[plane].lanesInside(node), 1U << plane);
        }
        // Nothing here branches on an answer, so the processor can work on several lanes at once.
        for (unsigned rest = (step.tests & customTest) != 0 ? lanes : 0; rest != 0; rest &= rest - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(rest));
            const Overlap overlap = classify(tree.box(node, lane).grown(margin));
            lanes &= ~(static_cast<unsigned>(overlap == Overlap::Outside) << lane);
            passed.add(lane, static_cast<Tests>(overlap == Overlap::Inside) * customTest);
        }
        for (; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
            const Tests left = step.tests & ~passed.of(lane);
            if (left != 0 && lane < node.innerLanes) {
                __builtin_prefetch(&tree.node(node.firstChild + lane));
                stack[height++] = {node.firstChild + lane, left};
            } else if (visit(tree.items(node, lane), left)) {
                return true;
            }
        }
    }
    return false;
}

/// A region that is known only by `classify(Box) -> Overlap`.
template <class Classify>
struct BoxTestRegion {
    Classify classify;

    template <class Visit>
    bool walk(const Bvh& tree, const Visit& visit, double margin = 0) const {
        const std::array everywhere{Plane{Vec3(0.0), 1}}; // without a plane, GCC warns of the walk's unused ones
        return walkRegion(tree, everywhere, 1 | customTest, margin, classify, visit);
    }
};

/// The walk for a convex region.
template <class Visit>
bool walkRegion(const Bvh& tree, std::span<const Plane> planes, const Visit& visit) {
    return walkRegion(tree, planes, (1U << planes.size()) - 1, 0, [](const Box&) { return Overlap::Inside; }, visit);
}

} // namespace lariat
