#pragma once

#include "core/relations/solids.h"

namespace lariat::relations {

/// Answers questions about two objects, for any number of threads at once. Places are in the world.
class Verdicts {
public:
    Verdicts(const Solids& solids, const Progress& progress) : solids_(solids), progress_(progress) {}

    /// The gap, if it is at most `limit`.
    [[nodiscard]] std::optional<Gap> gap(const Placed& a, const Placed& b, double limit) const {
        return gapOrEnough(a, b, limit, 0);
    }
    /// Quicker, since any two points that are near enough will do.
    [[nodiscard]] bool within(const Placed& a, const Placed& b, double limit) const {
        return gapOrEnough(a, b, limit, limit).has_value();
    }

    /// A place where they overlap by more than `depth`.
    [[nodiscard]] std::optional<Vec3> clash(const Placed& a, const Placed& b, double depth) const;

    /// Whether each lies all over the other.
    [[nodiscard]] bool coincide(const Placed& a, const Placed& b) const;

private:
    [[nodiscard]] std::optional<Gap> gapOrEnough(const Placed& a, const Placed& b, double limit, double enough) const;

    const Solids& solids_;
    const Progress& progress_;
};

/// A gap no wider than this is none, if rounding can explain it.
inline constexpr double finestGap = 1e-6;

} // namespace lariat::relations
