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

    [[nodiscard]] Int4 excludes(const Bvh::Node& node) const { return height(node, 0) < outsideBelow_; }
    [[nodiscard]] Int4 holds(const Bvh::Node& node) const { return insideAbove_ < height(node, 1); }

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

/// A region, made ready for the nodes of one tree. `classify(Box) -> Overlap` is its custom test.
template <class Classify>
class Sieve {
public:
    /// Every box counts as `margin` larger on all sides.
    Sieve(const Bvh& tree, std::span<const Plane> planes, Tests tests, double margin, Classify classify)
        : tree_(tree), tests_(tests), margin_(margin), classify_(std::move(classify)) {
        for (Tests rest = tests & planeTests; rest != 0; rest &= rest - 1) {
            const int plane = std::countr_zero(rest);
            planes_[plane] = LanePlane(planes[plane], tree.centre(), margin);
        }
    }

    [[nodiscard]] const Bvh& tree() const { return tree_; }
    [[nodiscard]] Tests tests() const { return tests_; }

    struct Verdict {
        unsigned lanes; ///< those that are not outside, one bit each
        Int4 open;      ///< the tests that each has not passed
    };

    /// The planes' answers cause no branch, so the processor can work on several lanes and nodes at once.
    [[nodiscard, gnu::always_inline]] Verdict judge(const Bvh::Node& node, Tests tests) const {
        Int4 outside{};
        Int4 open{};
        for (Tests rest = tests & planeTests; rest != 0; rest &= rest - 1) {
            const int plane = std::countr_zero(rest);
            outside |= planes_[plane].excludes(node);
            open |= ~planes_[plane].holds(node) & 1 << plane;
        }
        unsigned lanes = node.usedLanes & ~lanesWhere(outside);
        for (unsigned rest = (tests & customTest) != 0 ? lanes : 0; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const Overlap overlap = classify_(tree_.box(node, lane).grown(margin_));
            lanes &= ~(static_cast<unsigned>(overlap == Overlap::Outside) << lane);
            open |= (Int4{0, 1, 2, 3} == lane) & static_cast<int>(overlap == Overlap::Inside ? 0 : customTest);
        }
        return {lanes, open};
    }

private:
    const Bvh& tree_;
    std::array<LanePlane, maxPlanes> planes_; ///< only those among `tests_` are set
    Tests tests_;
    double margin_;
    Classify classify_;
};

/// A node or an item, and the tests that it has not passed.
struct Undecided {
    std::uint32_t id;
    Tests open;
};

/// The walk behind every region: drops subtrees that are outside, takes those inside whole, and opens the rest.
///
/// `visit(Bvh::Items, Tests) -> bool` gets each inside subtree with no tests and each crossing leaf with those it has
/// not passed. The walk stops, and returns true, when `visit` does.
template <class Classify, class Visit>
bool walkRegion(const Sieve<Classify>& sieve, const Visit& visit) {
    const Bvh& tree = sieve.tree();
    std::array<Undecided, 3 * Bvh::maxDepth + 4> stack;
    stack[0] = {0, sieve.tests()};
    for (std::size_t height = tree.empty() ? 0 : 1; height > 0;) {
        const Undecided step = stack[--height];
        const Bvh::Node& node = tree.node(step.id);
        const auto verdict = sieve.judge(node, step.open);
        for (unsigned lanes = verdict.lanes; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
            const auto open = static_cast<Tests>(verdict.open[lane]);
            if (open != 0 && lane < node.innerLanes) {
                __builtin_prefetch(&tree.node(node.firstChild + lane));
                stack[height++] = {node.firstChild + lane, open};
            } else if (visit(tree.items(node, lane), open)) {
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

    [[nodiscard]] auto sieveFor(const Bvh& tree, double margin = 0) const {
        return Sieve(tree, {}, customTest, margin, std::cref(classify));
    }
};

/// The walk for a convex region.
template <class Visit>
bool walkRegion(const Bvh& tree, std::span<const Plane> planes, const Visit& visit) {
    return walkRegion(Sieve(tree, planes, (1U << planes.size()) - 1, 0, [](const Box&) { return Overlap::Inside; }),
                      visit);
}

} // namespace lariat
