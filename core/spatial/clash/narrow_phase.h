#pragma once

#include "core/base/progress.h"
#include "core/math/triangle_pair.h"
#include "core/mesh/geometry.h"

namespace lariat::relations {

/// A gap no wider than this is none, if rounding can explain it.
inline constexpr double finestGap = 1e-6;

/// The exact tests of two objects whose boxes are near, for any number of threads at once. Places are in the world.
class NarrowPhase {
public:
    explicit NarrowPhase(const Progress& progress) : progress_(progress) {}

    /// The gap, if it is at most `limit`. The search ends at any two points that are within `enough`.
    [[nodiscard]] std::optional<Gap> gap(const PlacedMesh& a, const PlacedMesh& b, double limit,
                                         double enough = 0) const;
    /// A place where they overlap by more than `depth`.
    [[nodiscard]] std::optional<Vec3> clash(const PlacedMesh& a, const PlacedMesh& b, double depth) const;

private:
    const Progress& progress_;
};

} // namespace lariat::relations
