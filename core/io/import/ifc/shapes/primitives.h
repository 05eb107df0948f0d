#pragma once

#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"

namespace lariat::ifc {

/// An IfcCsgPrimitive3D: a block, pyramid, cylinder, cone or sphere.
[[nodiscard]] Pieces primitive(const Entity& item, ShapeContext& shaping);
/// An IfcCurveBoundedPlane.
[[nodiscard]] Pieces boundedPlane(const Entity& item, ShapeContext& shaping);

} // namespace lariat::ifc
