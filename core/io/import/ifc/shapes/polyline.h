#pragma once

#include "core/io/import/ifc/shapes/context.h"

#include <span>

namespace lariat::ifc {

/// A curve as chords. A closed one ends with its first point.
struct Polyline {
    std::vector<Vec3> points;
    std::vector<double> parameters; ///< the curve's own at each point, never falling
    /// The true directions at the ends, where they are known to differ from the chords'; otherwise zero.
    Vec3 startTangent{0.0};
    Vec3 endTangent{0.0};

    /// Its parameter grows by one from each point to the next.
    static Polyline through(std::vector<Vec3> points);

    [[nodiscard]] double span() const { return parameters.back() - parameters.front(); }
    [[nodiscard]] double length() const;
    [[nodiscard]] Vec3 at(double parameter) const;
    /// The parameter of its nearest point.
    [[nodiscard]] double parameterNear(const Vec3& point) const;
    /// The part between two parameters, which are held to its span. Its own parameter starts at 0.
    [[nodiscard]] Polyline part(double from, double to) const;

    void reverse();
    /// Goes on with `next`, whose first point is dropped if it is within `tolerance` of the last.
    void append(const Polyline& next, double tolerance);
};

/// The points `frame * (cos t, sin t, 0)` from t = `from` through `sweep` radians, of either sign.
/// The parameter starts at 0, and is in the file's unit of angle.
[[nodiscard]] Polyline arcOf(const Affine& frame, double from, double sweep, ShapeContext& shaping);
/// The arc from `a` through `b` to `c`, or two chords if they lie in line.
[[nodiscard]] Polyline arcThrough(const Vec3& a, const Vec3& b, const Vec3& c, ShapeContext& shaping);

struct Corner {
    Vec3 point;
    double radius = 0;
};
/// The path through `corners` with each one rounded, by less than its radius where that does not fit.
[[nodiscard]] std::vector<Vec3> rounded(std::span<const Corner> corners, bool closed, ShapeContext& shaping);

/// The parallel of a path, `distance` to its left as seen from `up`, with sharp corners.
[[nodiscard]] std::vector<Vec3> offset(std::vector<Vec3> points, double distance, const Vec3& up);

/// Drops each point that is within `tolerance` of the one before it.
void dropRepeats(std::vector<Vec3>& points, double tolerance);

/// The angle between two vectors of any length.
[[nodiscard]] double angleBetween(const Vec3& a, const Vec3& b);

} // namespace lariat::ifc
