#pragma once

#include "core/base/progress.h"
#include "core/mesh/geometry.h"

#include <array>
#include <span>
#include <vector>

namespace lariat {

/// Proves a bound on the one-sided Hausdorff distance: that every point of a triangle lies near some others.
///
/// The distance to one triangle is convex, so a polygon is near it all over if its corners are. The triangle is cut
/// into polygons until each is near one of the others, or a point turns up that is near none. Nothing is sampled.
class HausdorffTest {
public:
    /// Whether all of `triangle` is within `limit` of `others`. It may say no where that is only just so.
    [[nodiscard]] bool proves(const Triangle& triangle, std::span<const Triangle> others, double limit);

    /// After a yes: the places in `others` that the proof rests on, some of them more than once.
    [[nodiscard]] std::span<const std::uint32_t> used() const { return used_; }
    /// After a no: a distance that the triangle does reach.
    [[nodiscard]] double reached() const;

private:
    struct Range {
        std::size_t begin;
        std::size_t end;
    };

    /// A convex polygon in `points_`, and in `near_` the others that it may be near.
    struct Piece {
        Range points;
        Range near;
    };

    /// A candidate within the limit: the first that `point` is right over, or else the nearest.
    [[nodiscard]] std::optional<std::uint32_t> nearTo(const Vec3& point) const;
    [[nodiscard]] const Vec3* strayCorner(const Triangle& other) const;
    /// Cuts off the polygon what is not near the other at its centre.
    [[nodiscard]] bool settlePolygon();
    /// Puts aside the part of the polygon where `dot(direction, point)` is over `offset`.
    void cutOff(const Vec3& direction, double offset);

    std::span<const Triangle> others_;
    double limit_ = 0;
    std::uint32_t likeliest_ = 0; ///< the last one used
    std::vector<std::uint32_t> used_;

    std::vector<Vec3> polygon_;             ///< the piece in hand
    std::vector<std::uint32_t> candidates_; ///< and the others that it may be near
    std::vector<Vec3> kept_;
    std::vector<Piece> waiting_;
    std::vector<Vec3> points_;
    std::vector<std::uint32_t> near_;
};

/// Whether each of the two lies all over the other, to `tolerance`, however they are divided into primitives.
[[nodiscard]] bool surfacesCoincide(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                                    const Progress& progress);

} // namespace lariat
