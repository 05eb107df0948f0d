#include "core/io/import/ifc/placement.h"

#include "core/geometry/box.h"
#include "core/io/import/ifc/curves.h"

#include <algorithm>
#include <ranges>

namespace lariat::ifc {
namespace {

/// `v` less its part along the unit vector `axis`.
Vec3 across(const Vec3& v, const Vec3& axis) {
    return v - axis * glm::dot(v, axis);
}

std::vector<Vec3> gridLine(const Entity& axis, double distance, Shaping& shaping) {
    const Entity curve = axis[1];
    Polyline line =
        curve.is("IFCLINE") ? curveBetween(curve, {{}, 0}, {{}, 1}, true, shaping) : curveOf(curve, shaping);
    if (axis[2].isFalse()) {
        line.reverse();
    }
    return offset(line.points, distance, unitAxis(2));
}

/// Where the two axes of an IfcVirtualGridIntersection meet, or would if they were longer, with the first one's
/// direction as x.
Affine gridCrossing(const Entity& crossing, Shaping& shaping) {
    const std::vector<Vec3> first = gridLine(crossing[0][0], crossing[1][0].numberOr(0), shaping);
    const std::vector<Vec3> second = gridLine(crossing[0][1], crossing[1][1].numberOr(0), shaping);
    shaping.spend(first.size() * second.size() / 16);
    std::optional<Affine> best;
    double leastOvershoot = infinity;
    for (std::size_t i = 0; i + 1 < first.size(); ++i) {
        for (std::size_t j = 0; j + 1 < second.size(); ++j) {
            const Vec3 u = first[i + 1] - first[i];
            const Vec3 v = second[j + 1] - second[j];
            const double s = glm::cross(second[j] - first[i], v).z / glm::cross(u, v).z;
            const double t = glm::cross(second[j] - first[i], u).z / glm::cross(u, v).z;
            const double overshoot =
                std::max({0.0, -s, s - 1}) * glm::length(u) + std::max({0.0, -t, t - 1}) * glm::length(v);
            if (std::isfinite(s) && overshoot < leastOvershoot) {
                leastOvershoot = overshoot;
                best = {axesAlong(unitAxis(2), u), first[i] + u * s + unitAxis(2) * crossing[1][2].numberOr(0)};
            }
        }
    }
    if (!best) {
        throw Error(Text::tr("the grid axes that place it do not cross"));
    }
    return *best;
}

} // namespace

Vec3 coordinatesOf(const Value& list) {
    Vec3 point(0);
    int axis = 0;
    for (auto member = list.begin(); axis < 3 && member != list.end(); ++member) {
        point[axis++] = (*member).number();
    }
    if (axis == 0 || !inRange(point)) {
        throw badCoordinate();
    }
    return point;
}

Vec3 pointOf(const Entity& point) {
    const Entity cartesian = point.is("IFCVERTEXPOINT") ? Entity(point[0]) : point;
    if (!cartesian.is("IFCCARTESIANPOINT")) {
        throw unsupported(cartesian);
    }
    return coordinatesOf(cartesian[0]);
}

std::vector<Vec3> pointListOf(const Entity& list) {
    std::vector<Vec3> points;
    for (const Value& coordinates : list[0]) {
        points.push_back(coordinatesOf(coordinates));
    }
    return points;
}

Vec3 directionOr(const Value& direction, const Vec3& fallback) {
    return direction ? unitOr(coordinatesOf(Entity(direction)[0]), fallback) : fallback;
}

Mat3 axesAlong(const Vec3& z, const Vec3& x) {
    for (const Vec3& candidate : {unitOr(x, unitAxis(0)), unitAxis(0), unitAxis(1)}) {
        if (const Vec3 side = across(candidate, z); glm::length(side) > 1e-9) {
            return {glm::normalize(side), glm::normalize(glm::cross(z, side)), z};
        }
    }
    return Mat3(1.0);
}

Affine frameOf(const Value& placement) {
    if (!placement) {
        return {};
    }
    const Entity frame = placement;
    if (frame.is("IFCAXIS2PLACEMENT2D")) {
        return {axesAlong(unitAxis(2), directionOr(frame[1], unitAxis(0))), pointOf(frame[0])};
    }
    if (!frame.is("IFCAXIS2PLACEMENT3D") && !frame.is("IFCAXIS1PLACEMENT")) {
        throw unsupported(frame);
    }
    return {axesAlong(directionOr(frame[1], unitAxis(2)), directionOr(frame[2], unitAxis(0))), pointOf(frame[0])};
}

Affine operatorOf(const Value& transformation) {
    if (!transformation) {
        return {};
    }
    const Entity entity = transformation;
    const bool flat = entity.type().starts_with("IFCCARTESIANTRANSFORMATIONOPERATOR2D");
    if (!flat && !entity.type().starts_with("IFCCARTESIANTRANSFORMATIONOPERATOR3D")) {
        throw unsupported(entity);
    }
    const Vec3 z = flat ? unitAxis(2) : directionOr(entity[4], unitAxis(2));
    const Vec3 x = directionOr(entity[0], flat ? glm::cross(directionOr(entity[1], unitAxis(1)), z) : unitAxis(0));
    Mat3 axes = axesAlong(z, x);
    if (glm::dot(directionOr(entity[1], flat ? axes[1] : unitAxis(1)), axes[1]) < -1e-9) {
        axes[1] = -axes[1];
    }
    const double scale = entity[3].numberOr(1);
    const Vec3 scales = flat ? Vec3(scale, entity[4].numberOr(scale), 1)
                             : Vec3(scale, entity[5].numberOr(scale), entity[6].numberOr(scale));
    return Affine{axes, entity[2] ? pointOf(entity[2]) : Vec3(0)} * Affine::scale(scales);
}

Affine Placements::world(const Value& placement, Shaping& shaping) {
    std::vector<Entity> chain; // up to a placement that is known, or needs no other
    Affine world;
    for (Value next = placement; next; next = chain.back()[0]) {
        const Entity link = next;
        if (const auto known = known_.find(link.index()); known != known_.end()) {
            world = known->second;
            break;
        }
        if (link.is("IFCGRIDPLACEMENT")) {
            world = onGrid(link, shaping);
            break;
        }
        if (!chain.empty() && link == chain[chain.size() / 2]) { // the two ends meet in any cycle
            throw cyclic();
        }
        chain.push_back(link);
    }
    for (const Entity& link : chain | std::views::reverse) {
        const bool linear = link.is("IFCLINEARPLACEMENT");
        if (linear && !link[2].target()) {
            throw Error(Text::tr("linear placement along an alignment is not supported"));
        }
        if (!linear && !link.is("IFCLOCALPLACEMENT")) {
            throw unsupported(link);
        }
        world = world * frameOf(link[linear ? 2 : 1]);
        known_.emplace(link.index(), world);
    }
    return world;
}

Affine Placements::onGrid(const Entity& placement, Shaping& shaping) {
    const Shaping::Visit visit(shaping, placement);
    // IFC4X3 put the placement that it is relative to in front.
    const std::optional<Entity> first = placement[0].target();
    const std::size_t location = first && first->is("IFCVIRTUALGRIDINTERSECTION") ? 0 : 1;
    const Entity crossing = placement[location];
    Affine local = gridCrossing(crossing, shaping);
    if (const Value toward = placement[location + 1]) {
        const bool isDirection = Entity(toward).is("IFCDIRECTION");
        local.linear =
            axesAlong(unitAxis(2), isDirection ? directionOr(toward, unitAxis(0))
                                               : gridCrossing(toward, shaping).translation - local.translation);
    }
    const auto grid = gridOfAxis_.find(Entity(crossing[0][0]).index());
    return grid == gridOfAxis_.end() ? local : world(grid->second[5], shaping) * local;
}

Placements::Placements(const step_text::File& file) {
    for (const Entity& grid : file.all("IFCGRID")) {
        for (const Value& axes : {grid[7], grid[8], grid[9]}) {
            for (const Value& reference : axes) {
                if (const std::optional<Entity> axis = reference.target()) {
                    gridOfAxis_.emplace(axis->index(), grid);
                }
            }
        }
    }
}

} // namespace lariat::ifc
