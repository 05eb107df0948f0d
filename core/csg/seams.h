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

enum class BooleanOperation {
    Subtract,  ///< the host, outside all cutters
    Intersect, ///< the host, inside some cutter
    Unite      ///< all cutters; the host is empty
};

/// Decides, by casting rays, which pieces of the faces bound the result.
class Classifier {
public:
    Classifier(const Faces& all, const Seams& seams, BooleanOperation operation, bool hostIsClosed, Budget& budget)
        : all_(all), seams_(seams), operation_(operation), hostIsClosed_(hostIsClosed), budget_(budget) {}

    /// How many times the result has the piece of `face` around `point`; negative if turned over. It can be more than
    /// once where shells of the host overlap.
    [[nodiscard]] int copies(std::uint32_t face, const Vec3& point) const;

private:
    /// What lies at a point of a face, on one of its sides.
    struct Surroundings {
        int depth = 0;        ///< how many shells are around the place just off the face
        int alike = 0;        ///< how many flush faces look toward that side
        int opposed = 0;      ///< and how many look away from it
        bool earlier = false; ///< whether one of those alike comes before this face
    };

    [[nodiscard]] Surroundings look(const Bvh& tree, std::uint32_t face, const Vec3& point, const Vec3& side,
                                    const Vec3& skew) const;
    /// How many shells of the host have matter on both sides of the point.
    [[nodiscard]] int shellsThrough(std::uint32_t face, const Vec3& point) const;

    const Faces& all_;
    const Seams& seams_;
    BooleanOperation operation_;
    bool hostIsClosed_;
    Budget& budget_;
};

} // namespace lariat::csg
