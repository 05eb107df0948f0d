#include "core/io/import/ifc/shapes/primitives.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/shapes/parametric_profiles.h"
#include "core/io/import/ifc/shapes/skin.h"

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

} // namespace

Pieces primitive(const Entity& item, ShapeContext& shaping) {
    Polyhedron shape = atOrigin(item, shaping);
    transform(shape, frameOf(item[IfcBlock::Position]));
    return piecesOf(std::move(shape));
}

Pieces boundedPlane(const Entity& item, ShapeContext& shaping) {
    using enum IfcCurveBoundedPlane;
    std::vector<std::vector<Vec3>> loops{curveOf(item[OuterBoundary], shaping).points};
    for (const Entity hole : item[InnerBoundaries]) {
        loops.push_back(curveOf(hole, shaping).points);
    }
    return piecesOf(sheet(Area::inside(std::move(loops), shaping)
                              .placed(frameOf(Entity(item[BasisSurface])[IfcElementarySurface::Position]))));
}

} // namespace lariat::ifc
