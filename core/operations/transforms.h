#pragma once

#include "core/document/edit.h"

namespace lariat {

/// The local transform with which a node has the world transform `change * world`.
[[nodiscard]] Affine localAfter(const Scene& scene, NodeId id, const Affine& change, const Affine& intoParent);

// Each edit acts on the topmost of `nodes`, and throws `Error` if it cannot.

/// Gives each node the world transform `change(id) * world`.
[[nodiscard]] Edit transformNodes(const Scene& scene, const NodeSet& nodes, const std::function<Affine(NodeId)>& change,
                                  const QString& label);

/// One of the nine numbers that a person reads a local transform as, or of the three that say where its origin is in
/// the world.
struct Field {
    enum Kind { Position, Rotation, Scale, WorldPosition, KindCount };
    Kind kind;
    int axis;

    [[nodiscard]] bool isLength() const { return kind == Position || kind == WorldPosition; }
};

/// Indexed by `Field::Kind`. Lengths are metres of the world, however the node's group is scaled, and angles degrees.
[[nodiscard]] std::array<Vec3, Field::KindCount> fieldsOf(const Scene& scene, NodeId id);
/// Leaves the others, and any shear, as they are. A `linked` scale takes the other two along in proportion.
[[nodiscard]] Edit setField(const Scene& scene, const NodeSet& nodes, Field field, double value, bool linked = false);

/// These two move the nodes together, keeping their arrangement.
[[nodiscard]] Edit dropToGround(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] Edit centreOnOrigin(const Scene& scene, const NodeSet& nodes);

/// The least turn and the move that bring a face against another, and a point of the one to a point of the other.
[[nodiscard]] Affine laying(const Vec3& point, const Vec3& normal, const Vec3& target, const Vec3& targetNormal);

} // namespace lariat
