#pragma once

#include "core/edit/transforms.h"
#include "core/operations/operation.h"

namespace lariat::op {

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

/// The world change that `amount` is, taken along `axes` and about `pivot`.
[[nodiscard]] Affine changeAlong(const Affine& amount, const Vec3& pivot, const Mat3& axes);

struct Move {
    Vec3 offset{0.0};
    Reference axes{};

    [[nodiscard]] Parameters parameters();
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

struct SetField {
    Field field{Field::WorldPosition, 0};
    double value = 0;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Drop {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Centre {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SetPivot {
    Pivot pivot = Pivot::Centre;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct ApplyTransform {
    [[nodiscard]] static Edit run(const Subject& subject);
};

} // namespace lariat::op
