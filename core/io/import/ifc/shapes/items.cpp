#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/shapes/skin.h"
#include "core/io/import/ifc/styles.h"

#include <numbers>

namespace lariat::ifc {
namespace {

/// `outline`, which is given as (radius, height, 0), turned about the z axis.
Polyhedron turned(std::vector<Vec3> outline, ShapeContext& shaping) {
    const Area upright =
        Area::inside({std::move(outline)}, shaping).placed({Mat3(unitAxis(0), unitAxis(2), -unitAxis(1))});
    return lathe(upright, upright, {}, 2 * std::numbers::pi, Ends::Capped, shaping);
}

Polyhedron atOrigin(const Entity& item, ShapeContext& shaping) {
    if (item.is("IFCSPHERE")) {
        const Affine frame = Affine::scale(Vec3(item[IfcSphere::Radius].number()));
        return turned(arcOf(frame, -std::numbers::pi / 2, std::numbers::pi, shaping).points, shaping);
    }
    if (item.type().starts_with("IFCRIGHTCIRCULAR")) {
        const double height = item[IfcRightCircularCylinder::Height].number();
        const double radius = item[IfcRightCircularCylinder::Radius].number();
        return item.is("IFCRIGHTCIRCULARCONE")
                   ? turned({{0, 0, 0}, {radius, 0, 0}, {0, height, 0}}, shaping)
                   : prism(Area::inside(ringLoops(radius, 0, shaping), shaping), {0, 0, height}, Ends::Capped, shaping);
    }
    const Vec3 size(item[IfcBlock::XLength].number(), item[IfcBlock::YLength].number(), 0);
    const Vec3 centre = size / 2.0;
    const Area base =
        Area::inside({rectangleLoop(size.x, size.y, 0, shaping)}, shaping).placed(Affine::translate(centre));
    const Vec3 height(0, 0, item[IfcBlock::ZLength].number());
    if (item.is("IFCBLOCK")) {
        return prism(base, height, Ends::Capped, shaping);
    }
    const Area apex = base.placed({Mat3(0.0), centre + height});
    Polyhedron pyramid = skin(2, [&](std::size_t i) { return i == 0 ? base : apex; }, Ends::Capped, shaping);
    weld(pyramid, shaping.tolerance());
    return pyramid;
}

/// An IfcCsgPrimitive3D: a block, pyramid, cylinder, cone or sphere.
Pieces primitive(const Entity& item, ShapeContext& shaping) {
    Polyhedron shape = atOrigin(item, shaping);
    transform(shape, frameOf(item[IfcBlock::Position]));
    return piecesOf(std::move(shape));
}

/// An IfcCurveBoundedPlane.
Pieces boundedPlane(const Entity& item, ShapeContext& shaping) {
    using enum IfcCurveBoundedPlane;
    std::vector<std::vector<Vec3>> loops{curveOf(item[OuterBoundary], shaping).points};
    for (const Entity hole : item[InnerBoundaries]) {
        loops.push_back(curveOf(hole, shaping).points);
    }
    return piecesOf(sheet(Area::inside(std::move(loops), shaping)
                              .placed(frameOf(Entity(item[BasisSurface])[IfcElementarySurface::Position]))));
}

Pieces mappedItem(const Entity& item, ShapeContext& shaping) {
    const Mapping mapping = mappingOf(item);
    const std::size_t earlier = shaping.mappedFaces.size();
    Pieces pieces = shapeOfAll(mapping.representation[IfcRepresentation::Items], shaping);
    for (MappedFace& face : std::span(shaping.mappedFaces).subspan(earlier)) {
        face.place = mapping.frame * face.place;
    }
    if (shaping.styles().ofItem(item) == noStyle) { // the representation's layer may have a style
        for (Polyhedron& piece : pieces) {
            fillStyle(piece.triangles, shaping.styles().ofItem(mapping.representation));
        }
    }
    transform(pieces, mapping.frame);
    return pieces;
}

/// An IfcCsgSolid or an IfcGeometricSet.
Pieces collection(const Entity& item, ShapeContext& shaping) {
    return shapeOfAll(item[IfcCsgSolid::TreeRootExpression], shaping);
}

Pieces patch(const Entity& item, ShapeContext& shaping) {
    return piecesOf(surfacePatch(item, shaping));
}

const std::map<std::string_view, Pieces (*)(const Entity&, ShapeContext&)> itemReaders{
    {"IFCADVANCEDBREP", boundarySolid},
    {"IFCADVANCEDBREPWITHVOIDS", boundarySolid},
    {"IFCADVANCEDFACE", looseFaces},
    {"IFCBLOCK", primitive},
    {"IFCBOOLEANCLIPPINGRESULT", booleanResult},
    {"IFCBOOLEANRESULT", booleanResult},
    {"IFCBSPLINESURFACEWITHKNOTS", patch},
    {"IFCCLOSEDSHELL", looseFaces},
    {"IFCCONNECTEDFACESET", looseFaces},
    {"IFCCSGSOLID", collection},
    {"IFCCURVEBOUNDEDPLANE", boundedPlane},
    {"IFCDIRECTRIXDERIVEDREFERENCESWEPTAREASOLID", sweptArea},
    {"IFCEXTRUDEDAREASOLID", extrusion},
    {"IFCEXTRUDEDAREASOLIDTAPERED", extrusion},
    {"IFCFACE", looseFaces},
    {"IFCFACEBASEDSURFACEMODEL", surfaceModel},
    {"IFCFACESURFACE", looseFaces},
    {"IFCFACETEDBREP", boundarySolid},
    {"IFCFACETEDBREPWITHVOIDS", boundarySolid},
    {"IFCFIXEDREFERENCESWEPTAREASOLID", sweptArea},
    {"IFCGEOMETRICSET", collection},
    {"IFCMAPPEDITEM", mappedItem},
    {"IFCOPENSHELL", looseFaces},
    {"IFCPOLYGONALFACESET", polygonalSet},
    {"IFCRATIONALBSPLINESURFACEWITHKNOTS", patch},
    {"IFCRECTANGULARPYRAMID", primitive},
    {"IFCRECTANGULARTRIMMEDSURFACE", patch},
    {"IFCREVOLVEDAREASOLID", revolution},
    {"IFCREVOLVEDAREASOLIDTAPERED", revolution},
    {"IFCRIGHTCIRCULARCONE", primitive},
    {"IFCRIGHTCIRCULARCYLINDER", primitive},
    {"IFCSECTIONEDSOLIDHORIZONTAL", sectionedAlongRoute},
    {"IFCSECTIONEDSPINE", sectionedSpine},
    {"IFCSECTIONEDSURFACE", sectionedAlongRoute},
    {"IFCSHELLBASEDSURFACEMODEL", surfaceModel},
    {"IFCSPHERE", primitive},
    {"IFCSURFACECURVESWEPTAREASOLID", sweptArea},
    {"IFCSURFACEOFLINEAREXTRUSION", extrusion},
    {"IFCSURFACEOFREVOLUTION", revolution},
    {"IFCSWEPTDISKSOLID", sweptDisk},
    {"IFCSWEPTDISKSOLIDPOLYGONAL", sweptDisk},
    {"IFCTRIANGULATEDFACESET", triangulatedSet},
    {"IFCTRIANGULATEDIRREGULARNETWORK", triangulatedSet},
};

/// Curves, points, text and the like.
bool isDrawing(std::string_view type) {
    static constexpr std::array words{"ANNOTATION", "BOUNDINGBOX", "CIRCLE",  "CURVE",     "EDGE",
                                      "ELLIPSE",    "LIGHTSOURCE", "IFCLINE", "PLACEMENT", "POINT",
                                      "POLYLINE",   "STYLEDITEM",  "TEXT"};
    return !type.ends_with("SURFACE") &&
           std::ranges::any_of(words, [&](const char* word) { return type.find(word) != std::string_view::npos; });
}

} // namespace

Pieces shapeOf(const Entity& item, ShapeContext& shaping) {
    const auto reader = itemReaders.find(item.type());
    if (reader == itemReaders.end()) {
        if (!isDrawing(item.type())) {
            throw unsupported(item);
        }
        return {};
    }
    const ShapeContext::Visit visit(shaping, item);
    Pieces pieces = reader->second(item, shaping);
    std::erase_if(pieces, [](const Polyhedron& piece) { return piece.triangles.empty(); });
    if (pieces.empty() && reader->second != mappedItem && reader->second != collection &&
        reader->second != booleanResult) {
        throw Error(Text::tr("an item has no surfaces"));
    }
    for (Polyhedron& piece : pieces) {
        if (!std::ranges::all_of(piece.points, inRange)) {
            throw badCoordinate();
        }
        fillStyle(piece.triangles, shaping.styles().ofItem(item));
    }
    return pieces;
}

Pieces shapeOfAll(const Value& items, ShapeContext& shaping) {
    Pieces pieces;
    QStringList causes;
    for (const Value& item : items) {
        try {
            std::ranges::move(shapeOf(item, shaping), std::back_inserter(pieces));
        } catch (const ShapeContext::TooLarge&) {
            throw;
        } catch (const Error& error) {
            shaping.spend(100); // a fault is slow
            causes.append(messageOf(error));
        }
    }
    if (pieces.empty() && !causes.isEmpty()) {
        throw Error(causes.front());
    }
    for (const QString& cause : causes) {
        shaping.remark(Text::tr("shown in part, because %1").arg(cause));
    }
    return pieces;
}

Mapping mappingOf(const Entity& mappedItem) {
    const Entity map = mappedItem[IfcMappedItem::MappingSource];
    return {map[IfcRepresentationMap::MappedRepresentation],
            operatorOf(mappedItem[IfcMappedItem::MappingTarget]) * frameOf(map[IfcRepresentationMap::MappingOrigin])};
}

} // namespace lariat::ifc
