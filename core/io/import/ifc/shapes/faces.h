#pragma once

#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"

// Shapes that are given face by face. Each comes out welded, and facing outward if it is closed.
namespace lariat::ifc {

/// An IfcManifoldSolidBrep, faceted or advanced, with its voids.
[[nodiscard]] Pieces boundarySolid(const Entity& item, ShapeContext& shaping);
/// An IfcShellBasedSurfaceModel or an IfcFaceBasedSurfaceModel.
[[nodiscard]] Pieces surfaceModel(const Entity& item, ShapeContext& shaping);
/// An IfcConnectedFaceSet or an IfcFace that stands by itself.
[[nodiscard]] Pieces looseFaces(const Entity& item, ShapeContext& shaping);
/// An IfcTriangulatedFaceSet or an IfcTriangulatedIrregularNetwork.
[[nodiscard]] Pieces triangulatedSet(const Entity& item, ShapeContext& shaping);
/// An IfcPolygonalFaceSet.
[[nodiscard]] Pieces polygonalSet(const Entity& item, ShapeContext& shaping);

} // namespace lariat::ifc
