#pragma once

#include "core/csg/faces.h"

namespace lariat::csg {

/// The work that a boolean has left, in tests of one triangle or point against another.
class Budget {
public:
    explicit Budget(std::size_t steps) : left_(steps) {}

    /// Returns false once it has run out.
    bool spend(std::size_t steps) {
        left_ -= std::min(steps, left_);
        return left_ > 0;
    }
    [[nodiscard]] bool spent() const { return left_ == 0; }

private:
    std::size_t left_;
};

/// How the faces meet.
struct Seams {
    /// Owned by faces: their outlines, and without weight the seams where others meet them. No line crosses another or
    /// runs through a point, and both faces of a seam have it between the same points.
    EdgeUses lines;
    std::vector<bool> changed; ///< for each face, whether it has a seam or a new corner
    std::vector<std::pair<std::uint32_t, std::uint32_t>> flushPairs; ///< of faces, the lesser first; sorted

    [[nodiscard]] bool flush(std::uint32_t a, std::uint32_t b) const {
        return std::ranges::binary_search(flushPairs, std::pair(std::min(a, b), std::max(a, b)));
    }
};

/// Finds where cutters meet the host and each other, and adds the points that this takes. Faces that do not reach into
/// `region` get no lines. The result is incomplete if the budget runs out.
[[nodiscard]] Seams findSeams(Faces& all, const Box& region, Budget& budget);

} // namespace lariat::csg
