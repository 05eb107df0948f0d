#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/shapes/context.h"

#include <span>

namespace lariat::ifc {

/// The surfaces of an IfcRepresentationItem, in its style. No piece is empty; curves, points and text have none.
[[nodiscard]] Pieces shapeOf(const Entity& item, ShapeContext& shaping);

/// The same for a list of items. One that fails is left out with a remark, unless no other gave anything.
[[nodiscard]] Pieces shapeOfAll(const Value& items, ShapeContext& shaping);

/// What an IfcMappedItem shows, and where.
struct Mapping {
    Entity representation;
    Affine frame;
};
[[nodiscard]] Mapping mappingOf(const Entity& mappedItem);

// Solids and surfaces that a profile leaves behind as it moves.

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

/// An IfcSectionedSolidHorizontal or an IfcSectionedSurface.
[[nodiscard]] Pieces sectionedAlongRoute(const Entity& item, ShapeContext& shaping);
/// An IfcFixedReferenceSweptAreaSolid along an alignment, before its Position. A derived reference follows the cant.
[[nodiscard]] Pieces sweptAlongRoute(const Entity& item, ShapeContext& shaping);

// Shapes that are given face by face. Each comes out welded, and facing outward if it is closed.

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

/// Faces that are bounded by edges, and may lie on curved surfaces. Each edge is traced once, so that a shell closes.
/// A face whose surface cannot be used is spanned flat, with a remark.
[[nodiscard]] Polyhedron advancedFaces(std::span<const Entity> faces, ShapeContext& shaping);

/// All of a B-spline surface or an IfcRectangularTrimmedSurface.
[[nodiscard]] Polyhedron surfacePatch(const Entity& surface, ShapeContext& shaping);

/// Takes `cutters` out of each piece. A cutter that fails is passed over, with a remark.
void cutOut(Pieces& pieces, const Pieces& cutters, ShapeContext& shaping);

/// Calls `read`, which gives cutters. If it throws `Error` there are none, and a remark says why.
template <class Read>
Pieces cuttersOrNone(ShapeContext& shaping, const Read& read) {
    try {
        return read();
    } catch (const ShapeContext::TooLarge&) {
        throw;
    } catch (const Error& error) {
        shaping.remark(leftUncut(error));
        return {};
    }
}

/// An IfcBooleanResult or an IfcBooleanClippingResult.
[[nodiscard]] Pieces booleanResult(const Entity& item, ShapeContext& shaping);

} // namespace lariat::ifc
