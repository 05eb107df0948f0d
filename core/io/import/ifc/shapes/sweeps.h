#pragma once

#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"

// Solids and surfaces that a profile leaves behind as it moves.
namespace lariat::ifc {

/// An IfcExtrudedAreaSolid, tapered or not, or an IfcSurfaceOfLinearExtrusion.
[[nodiscard]] Pieces extrusion(const Entity& item, ShapeContext& shaping);
/// An IfcRevolvedAreaSolid, tapered or not, or an IfcSurfaceOfRevolution.
[[nodiscard]] Pieces revolution(const Entity& item, ShapeContext& shaping);
/// An IfcSweptDiskSolid, polygonal or not.
[[nodiscard]] Pieces sweptDisk(const Entity& item, ShapeContext& shaping);
/// An IfcFixedReferenceSweptAreaSolid or an IfcSurfaceCurveSweptAreaSolid.
[[nodiscard]] Pieces sweptArea(const Entity& item, ShapeContext& shaping);
/// An IfcSectionedSpine. It runs straight from each section to the next.
[[nodiscard]] Pieces sectionedSpine(const Entity& item, ShapeContext& shaping);

} // namespace lariat::ifc
