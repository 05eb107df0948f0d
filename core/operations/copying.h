#pragma once

#include "core/operations/operation.h"

namespace lariat::op {

// Each count includes the original.

struct CopiesInRow {
    int count = 5;
    Vec3 step{1, 0, 0};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct CopiesInGrid {
    Vec3 counts{3, 1, 3};
    Vec3 steps{1.0};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct CopiesInCircle {
    int count = 6;
    Vec3 centre{0.0};
    int axis = 1;
    double degrees = 360; ///< from the first to the last, or for a full turn back to the first

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
