#pragma once

#include "core/base/progress.h"
#include "core/mesh/congruence.h"

namespace lariat {

struct Copy {
    std::size_t original; ///< the shape's own number if it is one
    Mat3 turn{1.0};       ///< from the original
};

/// Sorts shapes into originals and their copies. Only shapes whose figures agree are held against each other.
[[nodiscard]] std::vector<Copy> findCopies(std::span<const Shape> shapes, Likeness likeness, Progress& progress);

/// The numbers of the shapes that have the form of one of `examples`. Each is held against one example of each form,
/// and never against another of `shapes`, since a copy of a copy need not be within the tolerance.
[[nodiscard]] std::vector<std::size_t> copiesOf(std::span<const Shape> examples, std::span<const Shape> shapes,
                                                Progress& progress);

} // namespace lariat
