#pragma once

#include "core/io/import/ifc/alignments/segment.h"
#include "core/io/import/ifc/shapes/polyline.h"

namespace lariat::ifc {

/// A place on a route.
struct Pose {
    Vec3 point{0.0};
    Vec3 tangent{1, 0, 0};
    double roll = 0; ///< the cant, in radians by which up leans to the left

    /// With x ahead, y to the left, and z up, square to the tangent.
    [[nodiscard]] Affine frame() const;
};

/// A curve that things are placed along by distance. That of an alignment is measured in plan.
struct Route {
    std::vector<double> breaks;       ///< rising: its start, each distance where pieces meet, and its end
    std::function<Pose(double)> at{}; ///< At a break the earlier piece counts. The first and the last run on.

    /// The segments one after the other, at a height of 0.
    static Route inPlan(std::vector<Segment> segments);
    static Route along(Polyline curve, const ShapeContext& shaping);

    /// With the heights of `profile`, whose x is the distance. It keeps the stretch that those cover.
    [[nodiscard]] Route graded(std::vector<Segment> profile) const;
    void addBreaks(std::span<const double> distances);

    /// Distances from `from` to `to`, so close that the chords between them follow all within `reach` of the route.
    [[nodiscard]] std::vector<double> stations(double from, double to, double reach, ShapeContext& shaping) const;
    /// Its parameter is the distance.
    [[nodiscard]] Polyline traced(double from, double to, ShapeContext& shaping) const;
    [[nodiscard]] Polyline traced(ShapeContext& shaping) const {
        return traced(breaks.front(), breaks.back(), shaping);
    }
};

/// Of pieces that begin at the rising `starts`, the one that holds `distance`, or the nearest.
[[nodiscard]] std::size_t pieceAt(std::span<const double> starts, double distance);

/// Whether a place on a curve is given as a parameter, and not as a length.
[[nodiscard]] bool isParameter(const Value& measure);

} // namespace lariat::ifc
