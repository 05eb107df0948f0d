#pragma once

#include "core/io/import/ifc/shapes/polyline.h"

namespace lariat::ifc {

/// The outline, and any hole, of an IfcParameterizedProfileDef before its position is applied. Throws for other types.
[[nodiscard]] std::vector<std::vector<Vec3>> parametricLoops(const Entity& profile, ShapeContext& shaping);

/// A circle about the origin, in the xy plane, and a second one if `inner` lies within it.
[[nodiscard]] std::vector<std::vector<Vec3>> ringLoops(double radius, double inner, ShapeContext& shaping);
/// A rectangle about the origin, in the xy plane, with corners rounded by `radius`.
[[nodiscard]] std::vector<Vec3> rectangleLoop(double width, double depth, double radius, ShapeContext& shaping);

} // namespace lariat::ifc
