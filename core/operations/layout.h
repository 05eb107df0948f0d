#pragma once

#include "core/operations/operation.h"

namespace lariat {

// Each moves the topmost of `nodes` by their tight world bounds, along one of the world's axes.

enum class Side { Low, Centre, High };

enum class Spacing { Gaps, Centres };

// An assembly is the topmost of some nodes, with all in them. It comes apart at each group that has more than one
// thing to show, and its levels count only those groups.

[[nodiscard]] int levelsOfAssembly(const Scene& scene, const NodeSet& nodes);

/// Of the grid that has a point at the world's origin. With a step of 0 there is none.
[[nodiscard]] Vec3 nearestOnGrid(const Vec3& point, double step);

namespace op {

/// Brings that side of each to that side of them all.
struct Align {
    int axis = 0;
    Side side = Side::Centre;

    [[nodiscard]] Parameters parameters() {
        return {parameter::choice(axis, {}, "x|y|z"), parameter::choice(side, {}, "low|centre|high").orLeftOut()};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

/// Makes the gaps between neighbours equal, or the steps between their centres. The two outermost stay.
struct Distribute {
    int axis = 0;
    Spacing spacing = Spacing::Gaps;

    [[nodiscard]] Parameters parameters() {
        return {parameter::choice(axis, {}, "x|y|z"), parameter::choice(spacing, {}, "gaps|centres").orLeftOut()};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

struct SnapToGrid {
    double step = 1;
    bool flat = false; ///< heights stay as they are

    [[nodiscard]] Parameters parameters() {
        return {parameter::length(step, Text::tr("Step")),
                parameter::choice(flat, Text::tr("Which way"), "all|sideways").orLeftOut()};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

/// Moves each part away from the centre of its group, by `amount` times its distance from there, in the first `levels`.
struct Explode {
    static constexpr int allLevels = 1'000'000;

    double amount = 1;
    int levels = allLevels;

    [[nodiscard]] Parameters parameters() {
        return {parameter::number(amount, {}, "AMOUNT", 0, 100),
                parameter::count(levels, {}, 1, allLevels).orLeftOut()};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

} // namespace op

} // namespace lariat
