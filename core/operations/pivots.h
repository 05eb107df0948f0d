#pragma once

#include "core/operations/operation.h"

#include <variant>

namespace lariat {

// A node's pivot is its origin. Each of these acts on the topmost of `nodes`, moves nothing that is seen, and reports
// if fewer objects share their meshes afterwards. It throws `Error` where floats would blur a shape.

enum class Pivot { Centre, BottomCentre };

enum class Applying {
    Own, ///< the node's rotation and scale. All pivots stay, and copies in it go on sharing their mesh
    All, ///< its position too, and the transforms of all in it, so that every pivot goes to its group's
};

namespace op {

/// To a place by each node's bounds, or to one point of the world.
struct SetPivot {
    std::variant<Pivot, Vec3> pivot = Pivot::Centre;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

/// Bakes transforms into the meshes.
struct ApplyTransform {
    Applying what = Applying::Own;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(what, {}, "own|all").orLeftOut()}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

} // namespace op

} // namespace lariat
