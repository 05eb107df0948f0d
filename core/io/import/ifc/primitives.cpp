#include "core/io/import/ifc/primitives.h"

#include "core/io/import/ifc/curves.h"
#include "core/io/import/ifc/parametric_profiles.h"
#include "core/io/import/ifc/placement.h"
#include "core/io/import/ifc/skin.h"

#include <numbers>

namespace lariat::ifc {
namespace {

/// `outline`, which is given as (radius, height, 0), turned about the z axis.
Polyhedron turned(std::vector<Vec3> outline, Shaping& shaping) {
    const Area upright =
        Area::inside({std::move(outline)}, shaping).placed({Mat3(unitAxis(0), unitAxis(2), -unitAxis(1))});
    return lathe(upright, upright, {}, 2 * std::numbers::pi, Ends::Capped, shaping);
}

Polyhedron atOrigin(const Entity& item, Shaping& shaping) {
    const double first = item[1].number();
    if (item.is("IFCSPHERE")) {
        return turned(arcOf(Affine::scale(Vec3(first)), -std::numbers::pi / 2, std::numbers::pi, shaping).points,
                      shaping);
    }
    const double second = item[2].number();
    if (item.is("IFCRIGHTCIRCULARCONE")) {
        return turned({{0, 0, 0}, {second, 0, 0}, {0, first, 0}}, shaping);
    }
    if (item.is("IFCRIGHTCIRCULARCYLINDER")) {
        return prism(Area::inside(ringLoops(second, 0, shaping), shaping), {0, 0, first}, Ends::Capped, shaping);
    }
    const Vec3 centre(first / 2, second / 2, 0);
    const Area base =
        Area::inside({rectangleLoop(first, second, 0, shaping)}, shaping).placed(Affine::translate(centre));
    const Vec3 height(0, 0, item[3].number());
    if (item.is("IFCBLOCK")) {
        return prism(base, height, Ends::Capped, shaping);
    }
    const Area apex = base.placed({Mat3(0.0), centre + height});
    Polyhedron pyramid = skin(2, [&](std::size_t i) { return i == 0 ? base : apex; }, Ends::Capped, shaping);
    weld(pyramid, shaping.tolerance());
    return pyramid;
}

} // namespace

Pieces primitive(const Entity& item, Shaping& shaping) {
    Polyhedron shape = atOrigin(item, shaping);
    transform(shape, frameOf(item[0]));
    return piecesOf(std::move(shape));
}

Pieces boundedPlane(const Entity& item, Shaping& shaping) {
    std::vector<std::vector<Vec3>> loops{curveOf(item[1], shaping).points};
    for (const Entity hole : item[2]) {
        loops.push_back(curveOf(hole, shaping).points);
    }
    return piecesOf(sheet(Area::inside(std::move(loops), shaping).placed(frameOf(Entity(item[0])[0]))));
}

} // namespace lariat::ifc
