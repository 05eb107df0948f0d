#pragma once

#include "core/csg/polyhedron.h"
#include "core/io/import/ifc/shapes/context.h"

#include <span>

namespace lariat::ifc {

/// Faces that are bounded by edges, and may lie on curved surfaces. Each edge is traced once, so that a shell closes.
/// A face whose surface cannot be used is spanned flat, with a remark.
[[nodiscard]] Polyhedron advancedFaces(std::span<const Entity> faces, ShapeContext& shaping);

/// All of a B-spline surface or an IfcRectangularTrimmedSurface.
[[nodiscard]] Polyhedron surfacePatch(const Entity& surface, ShapeContext& shaping);

} // namespace lariat::ifc
