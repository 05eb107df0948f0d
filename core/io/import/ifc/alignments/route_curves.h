#pragma once

#include "core/io/import/ifc/alignments/route.h"

namespace lariat::ifc {

/// Whether it is one of the curves that alignments are made of, which only `routeOf` reads.
[[nodiscard]] bool isAlignmentCurve(const Entity& curve);

/// Any bounded IfcCurve.
[[nodiscard]] Route routeOf(const Entity& curve, ShapeContext& shaping);

/// An IfcPointByDistanceExpression.
struct Station {
    double distance;
    Vec3 offset; ///< in the frame of the route's pose
};
[[nodiscard]] Station stationOf(const Entity& point, ShapeContext& shaping);

/// An IfcAxis2PlacementLinear on its route. Its directions are relative to the route's heading, with z upright.
[[nodiscard]] Affine frameAlong(const Route& route, const Entity& placement, ShapeContext& shaping);

/// The axes that an IfcAxis2PlacementLinear has at a pose.
[[nodiscard]] Mat3 axesAt(const Pose& pose, const Entity& placement);

} // namespace lariat::ifc
