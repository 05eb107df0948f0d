#pragma once

#include "core/csg/seams.h"

namespace lariat::csg {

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
