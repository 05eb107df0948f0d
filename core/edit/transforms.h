#pragma once

#include "core/base/progress.h"
#include "core/edit/edit.h"

namespace lariat {

// Each acts on the topmost of `nodes`, and throws `Error` if it cannot.

/// Gives each node the world transform `change(id) * world`.
[[nodiscard]] Edit transformNodes(const Scene& scene, const NodeSet& nodes, const std::function<Affine(NodeId)>& change,
                                  const QString& label);

/// One of the nine numbers that a person reads a local transform as, or of the three that say where its origin is in
/// the world.
struct Field {
    enum Kind { Position, Rotation, Scale, WorldPosition, KindCount };
    Kind kind;
    int axis;
};

/// Position, rotation in degrees, and scale, indexed by `Field::Kind`.
[[nodiscard]] std::array<Vec3, 3> fieldsOf(const Affine& local);
/// Leaves the others, and any shear, as they are.
[[nodiscard]] Edit setField(const Scene& scene, const NodeSet& nodes, Field field, double value);

/// These two move the nodes together, keeping their arrangement.
[[nodiscard]] Edit dropToGround(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] Edit centreOnOrigin(const Scene& scene, const NodeSet& nodes);

enum class Pivot { Centre, BottomCentre };

/// Moves each node's origin, and nothing that is seen.
[[nodiscard]] Edit setPivot(const Scene& scene, const NodeSet& nodes, Pivot pivot, Progress& progress);

/// Bakes the transforms of the nodes, and of all in them, into their meshes. It refuses where floats would then blur
/// a shape.
[[nodiscard]] Edit applyTransforms(const Scene& scene, const NodeSet& nodes, Progress& progress);

} // namespace lariat
