#pragma once

#include "core/io/import/ifc/shapes/polyline.h"

#include <optional>

namespace lariat::ifc {

/// A bounded IfcCurve, or a whole circle or ellipse. It has at least two points.
[[nodiscard]] Polyline curveOf(const Entity& curve, ShapeContext& shaping);

/// Where a curve is cut. The point counts if there is one.
struct Trim {
    std::optional<Vec3> point;
    double parameter = 0;
};

/// The part of any IfcCurve that runs from one trim to the other, along the curve's own sense or against it.
/// It begins and ends exactly at the trims' points. Equal trims on a closed curve give all of it.
[[nodiscard]] Polyline curveBetween(const Entity& curve, const Trim& from, const Trim& to, bool forward,
                                    ShapeContext& shaping);

/// The path of a sweep, between its StartParam and EndParam.
[[nodiscard]] Polyline directrixOf(const Entity& curve, const Value& start, const Value& end, ShapeContext& shaping);

} // namespace lariat::ifc
