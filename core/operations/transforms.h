#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// The local transform with which a node has the world transform `change * world`.
[[nodiscard]] Affine localAfter(const Scene& scene, NodeId id, const Affine& change, const Affine& intoParent);

// Each edit acts on the topmost of `nodes`, and throws `Error` if it cannot.

/// Gives each node the world transform `change(id) * world`.
[[nodiscard]] Edit transformNodes(const Scene& scene, const NodeSet& nodes, const std::function<Affine(NodeId)>& change,
                                  const QString& label);

/// For a change about each one's own pivot, which a wall's body has in common with its layers, and its group has not.
[[nodiscard]] NodeSet withFilledBodies(const Scene& scene, const NodeSet& nodes);

/// Gives all the same `change`, and with them the groups that `withCompleteGroups` adds.
[[nodiscard]] Edit transformTogether(const Scene& scene, const NodeSet& nodes, const Affine& change,
                                     const QString& label);

/// One of the nine numbers that a person reads a local transform as, or of the three that say where its origin is in
/// the world.
struct Field {
    enum Kind { Position, Rotation, Scale, WorldPosition, KindCount };
    /// What X, Y and Z are.
    enum Axes {
        Stored, ///< in a transform its file's axes, and in the world Y up
        YUp,    ///< this and `ZUp` hold everywhere, so that a model stands unturned and at a scale of 1
        ZUp,
        Map, ///< as `ZUp`, but the world has eastings, northings and heights
    };
    Kind kind;
    int axis;

    [[nodiscard]] bool isLength() const { return kind == Position || kind == WorldPosition; }
};

/// Indexed by `Field::Kind`. Lengths are metres of the world, however the node's group is scaled, and angles degrees.
[[nodiscard]] std::array<Vec3, Field::KindCount>
fieldsOf(const Scene& scene, NodeId id, Field::Axes axes = Field::Stored, const Affine& fromWorld = {});

/// Takes the world to these axes: the `fromWorld` of `fieldsOf`. Throws `Error` if they are those of a map that the
/// scene lacks.
[[nodiscard]] Affine worldTo(Field::Axes axes, const Scene& scene);

/// The least turn and the move that bring a face against another, and a point of the one to a point of the other.
[[nodiscard]] Affine laying(const Vec3& point, const Vec3& normal, const Vec3& target, const Vec3& targetNormal);

/// The world change that `amount` is, taken along `axes` and about `pivot`.
[[nodiscard]] Affine changeAlong(const Affine& amount, const Vec3& pivot, const Mat3& axes);

namespace op {

/// What a move, a turn or a scaling goes by: a point, or axes.
struct Reference {
    enum Kind {
        Usual, ///< the centre of all the nodes; the world's axes
        Own,   ///< each node's origin; its axes
        Given, ///< a point; the degrees by which the world's axes are turned
    };

    Kind kind = Usual;
    Vec3 given{0.0};

    /// `words` name the first two kinds.
    [[nodiscard]] Parameter asParameter(const QString& words);
};

struct Move {
    Vec3 offset{0.0};
    Reference axes{};

    [[nodiscard]] Parameters parameters() {
        return {parameter::point(offset, Text::tr("Distance")), axes.asParameter("world|own")};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Rotate {
    Vec3 degrees{0.0};
    Reference about{};
    Reference axes{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Scale {
    Vec3 factors{1.0};
    Reference about{};
    Reference axes{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// Leaves the others, and any shear, as they are. A `linked` scale takes the other two along in proportion.
struct SetField {
    Field field{Field::WorldPosition, 0};
    double value = 0;
    bool linked = false;
    Field::Axes axes = Field::Stored;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

/// This and `Centre` move the nodes together, keeping their arrangement.
struct Drop {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

struct Centre {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

struct Lay {
    Vec3 point{0.0};
    Vec3 normal{0, -1, 0};
    Vec3 target{0.0};
    Vec3 targetNormal{0, 1, 0};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
