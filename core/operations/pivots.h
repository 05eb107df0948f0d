#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

#include <variant>

namespace lariat {

// A node's pivot is its origin. Each of these acts on the topmost of `nodes`, moves nothing that is seen, and reports
// if fewer objects share their meshes afterwards. It throws `Error` where floats would blur a shape.

enum class Pivot { Centre, BottomCentre };

/// To a place by each node's bounds, or to one point of the world.
[[nodiscard]] Edit setPivot(const Scene& scene, const NodeSet& nodes, const std::variant<Pivot, Vec3>& pivot,
                            Progress& progress);

enum class Applying {
    Own, ///< the node's rotation and scale. All pivots stay, and copies in it go on sharing their mesh
    All, ///< its position too, and the transforms of all in it, so that every pivot goes to its group's
};

/// Bakes transforms into the meshes.
[[nodiscard]] Edit applyTransforms(const Scene& scene, const NodeSet& nodes, Applying what, Progress& progress);

} // namespace lariat
