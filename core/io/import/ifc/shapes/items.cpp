#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/advanced_brep.h"
#include "core/io/import/ifc/shapes/cuts.h"
#include "core/io/import/ifc/shapes/faces.h"
#include "core/io/import/ifc/shapes/primitives.h"
#include "core/io/import/ifc/shapes/sweeps.h"
#include "core/io/import/ifc/styles/styles.h"

#include <algorithm>
#include <map>

namespace lariat::ifc {
namespace {

Pieces mappedItem(const Entity& item, ShapeContext& shaping) {
    const Mapping mapping = mappingOf(item);
    Pieces pieces = shapeOfAll(mapping.representation[IfcRepresentation::Items], shaping);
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
    {"IFCSECTIONEDSPINE", sectionedSpine},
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
        return isDrawing(item.type()) ? Pieces() : throw unsupported(item);
    }
    const ShapeContext::Visit visit(shaping, item);
    Pieces pieces = reader->second(item, shaping);
    std::erase_if(pieces, [](const Polyhedron& piece) { return piece.triangles.empty(); });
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
