#pragma once

#include "core/io/import/ifc/shapes/context.h"

namespace lariat::ifc {

/// A place on a curve in a plane, and the angle of the curve there, anticlockwise from x.
struct Bearing {
    Vec2 point{0.0};
    double angle = 0;
};

/// A piece of an alignment, in plan or in elevation.
struct Segment {
    /// Of a curve, by the distance along it.
    using Course = std::function<Bearing(double)>;

    Bearing start;
    double length = 0;
    Course course; ///< as if the segment began at the origin, along x

    /// A line, an arc or a spiral. `turn` gives the radians that it has turned by after a distance.
    static Segment turning(const Bearing& start, double length, std::function<double(double)> turn);

    [[nodiscard]] Bearing at(double distance) const;
    /// Where it has this x, for a segment that keeps going that way.
    [[nodiscard]] Bearing atX(double x) const;
    [[nodiscard]] double curvatureAt(double distance) const;
};

/// An IfcCurveSegment.
[[nodiscard]] Segment segmentOf(const Entity& segment, ShapeContext& shaping);

/// The curve (x(u), y(u)) from u = 0, with coefficients from the constant one up.
[[nodiscard]] Segment::Course polynomialCourse(std::vector<double> x, std::vector<double> y);

/// The part of `parent` from the distance `from`, moved to `start`. A negative length runs against the parent.
[[nodiscard]] Segment partOf(const Segment::Course& parent, double from, double length, const Bearing& start);

} // namespace lariat::ifc
