#pragma once

#include "core/operations/landing.h"
#include "core/operations/lining_up.h"
#include "core/operations/operation.h"
#include "core/operations/pivots.h"
#include "core/operations/transforms.h"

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
    bool linked = false;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Drop {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Land {
    Falling falling = Falling::Together;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Lay {
    Vec3 point{0.0};
    Vec3 normal{0, -1, 0};
    Vec3 target{0.0};
    Vec3 targetNormal{0, 1, 0};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Align {
    int axis = 0;
    Side side = Side::Centre;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Distribute {
    int axis = 0;
    Spacing spacing = Spacing::Gaps;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Explode {
    static constexpr int allLevels = 1'000'000;

    double amount = 1;
    int levels = allLevels;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Centre {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SetPivot {
    std::variant<Pivot, Vec3> pivot = Pivot::Centre;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct ApplyTransform {
    Applying what = Applying::Own;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
