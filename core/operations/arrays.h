#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// Makes `count` of each of the topmost of `nodes`, with the original as the first. Copy `i` stands where the world
/// change `change(i)` takes that. All get their number after their name, share their meshes, and become the selection.
/// Throws `Error` past the limits.
[[nodiscard]] Edit numberedCopies(const Scene& scene, const NodeSet& nodes, std::size_t count,
                                  const std::function<Affine(std::size_t)>& change, Progress& progress);

// Each count includes the original.

namespace op {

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
    int axis = 1;         ///< from 3 on, the same in the other direction
    double degrees = 360; ///< from the first to the last, or for a full turn back to the first

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
