#pragma once

#include "core/io/import/brep/trim.h"
#include "core/io/import/ifc/shapes/context.h"

#include <span>

namespace lariat::ifc {

/// Whether an IfcSurface is a plane or a part of one.
[[nodiscard]] bool isPlane(const Entity& surface, ShapeContext& shaping);

/// The curved IfcSurface of a face. Where it has no end, it goes as far as the points of `reach`.
[[nodiscard]] SurfaceGrid gridOf(const Entity& surface, std::span<const Vec3> reach, ShapeContext& shaping);

/// A surface that has bounds of its own.
[[nodiscard]] SurfaceGrid patchGridOf(const Entity& surface, ShapeContext& shaping);

} // namespace lariat::ifc
