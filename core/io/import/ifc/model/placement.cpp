#include "core/io/import/ifc/model/placement.h"

#include "core/io/import/ifc/alignments/route_curves.h"
#include "core/io/import/ifc/shapes/curves.h"

namespace lariat::ifc {
namespace {

/// `v` less its part along the unit vector `axis`.
Vec3 across(const Vec3& v, const Vec3& axis) {
    return v - axis * glm::dot(v, axis);
}

std::vector<Vec3> gridLine(const Entity& axis, double distance, ShapeContext& shaping) {
    const Entity curve = axis[IfcGridAxis::AxisCurve];
    Polyline line =
        curve.is("IFCLINE") ? curveBetween(curve, {{}, 0}, {{}, 1}, true, shaping) : curveOf(curve, shaping);
    if (axis[IfcGridAxis::SameSense].isFalse()) {
        line.reverse();
    }
    return offset(line.points, distance, unitAxis(2));
}

/// Where the two axes of an IfcVirtualGridIntersection meet, or would if they were longer, with the first one's
/// direction as x.
Affine gridCrossing(const Entity& crossing, ShapeContext& shaping) {
    using enum IfcVirtualGridIntersection;
    const std::vector<Vec3> first =
        gridLine(crossing[IntersectingAxes][0], crossing[OffsetDistances][0].numberOr(0), shaping);
    const std::vector<Vec3> second =
        gridLine(crossing[IntersectingAxes][1], crossing[OffsetDistances][1].numberOr(0), shaping);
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
                best = {axesAlong(unitAxis(2), u),
                        first[i] + u * s + unitAxis(2) * crossing[OffsetDistances][2].numberOr(0)};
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
    const Entity cartesian = point.is("IFCVERTEXPOINT") ? Entity(point[IfcVertexPoint::VertexGeometry]) : point;
    if (!cartesian.is("IFCCARTESIANPOINT")) {
        throw unsupported(cartesian);
    }
    return coordinatesOf(cartesian[IfcCartesianPoint::Coordinates]);
}

std::vector<Vec3> pointListOf(const Entity& list) {
    std::vector<Vec3> points;
    for (const Value& coordinates : list[IfcCartesianPointList::CoordList]) {
        points.push_back(coordinatesOf(coordinates));
    }
    return points;
}

Vec3 directionOr(const Value& direction, const Vec3& fallback) {
    return direction ? unitOr(coordinatesOf(Entity(direction)[IfcDirection::DirectionRatios]), fallback) : fallback;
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
        return {axesAlong(unitAxis(2), directionOr(frame[IfcAxis2Placement2D::RefDirection], unitAxis(0))),
                pointOf(frame[IfcAxis2Placement2D::Location])};
    }
    if (!frame.is("IFCAXIS2PLACEMENT3D") && !frame.is("IFCAXIS1PLACEMENT")) {
        throw unsupported(frame);
    }
    return {axesAlong(directionOr(frame[IfcAxis2Placement3D::Axis], unitAxis(2)),
                      directionOr(frame[IfcAxis2Placement3D::RefDirection], unitAxis(0))),
            pointOf(frame[IfcAxis2Placement3D::Location])};
}

Affine operatorOf(const Value& transformation) {
    using enum IfcCartesianTransformationOperator3DnonUniform;
    if (!transformation) {
        return {};
    }
    const Entity entity = transformation;
    const bool flat = entity.type().starts_with("IFCCARTESIANTRANSFORMATIONOPERATOR2D");
    if (!flat && !entity.type().starts_with("IFCCARTESIANTRANSFORMATIONOPERATOR3D")) {
        throw unsupported(entity);
    }
    const Vec3 z = flat ? unitAxis(2) : directionOr(entity[Axis3], unitAxis(2));
    const Vec3 x =
        directionOr(entity[Axis1], flat ? glm::cross(directionOr(entity[Axis2], unitAxis(1)), z) : unitAxis(0));
    Mat3 axes = axesAlong(z, x);
    if (glm::dot(directionOr(entity[Axis2], flat ? axes[1] : unitAxis(1)), axes[1]) < -1e-9) {
        axes[1] = -axes[1];
    }
    const double scale = entity[Scale].numberOr(1);
    const Vec3 scales =
        flat ? Vec3(scale, entity[IfcCartesianTransformationOperator2DnonUniform::Scale2].numberOr(scale), 1)
             : Vec3(scale, entity[Scale2].numberOr(scale), entity[Scale3].numberOr(scale));
    return Affine{axes, entity[LocalOrigin] ? pointOf(entity[LocalOrigin]) : Vec3(0)} * Affine::scale(scales);
}

Affine Placements::world(const Value& placement, ShapeContext& shaping) {
    std::vector<Entity> chain; // up to a placement that is known, or needs no other
    Affine world;
    for (Value next = placement; next; next = chain.back()[IfcLocalPlacement::PlacementRelTo]) {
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
        if (!linear && !link.is("IFCLOCALPLACEMENT")) {
            throw unsupported(link);
        }
        world = world * (linear ? onRoute(link, shaping) : frameOf(link[IfcLocalPlacement::RelativePlacement]));
        known_.emplace(link.index(), world);
    }
    return world;
}

Affine Placements::onRoute(const Entity& placement, ShapeContext& shaping) {
    if (placement[IfcLinearPlacement::CartesianPosition].target()) { // where its author's program found it to be
        return frameOf(placement[IfcLinearPlacement::CartesianPosition]);
    }
    const Entity relative = placement[IfcLinearPlacement::RelativePlacement];
    if (!relative.is("IFCAXIS2PLACEMENTLINEAR")) {
        throw unsupported(relative);
    }
    const Entity curve = Entity(relative[IfcAxis2Placement3D::Location])[IfcPointByDistanceExpression::BasisCurve];
    if (!routes_.contains(curve.index())) {
        routes_.emplace(curve.index(), routeOf(curve, shaping));
    }
    return frameAlong(routes_.at(curve.index()), relative, shaping);
}

Affine Placements::onGrid(const Entity& placement, ShapeContext& shaping) {
    const ShapeContext::Visit visit(shaping, placement);
    const auto [location, toward] = locationAndDirectionOf(placement);
    const Entity crossing = location;
    Affine local = gridCrossing(crossing, shaping);
    if (toward) {
        const bool isDirection = Entity(toward).is("IFCDIRECTION");
        local.linear =
            axesAlong(unitAxis(2), isDirection ? directionOr(toward, unitAxis(0))
                                               : gridCrossing(toward, shaping).translation - local.translation);
    }
    const std::optional<Entity> grid = gridOf(placement);
    return grid ? world((*grid)[IfcProduct::ObjectPlacement], shaping) * local : local;
}

std::optional<Entity> Placements::gridOf(const Entity& placement) const {
    const Entity crossing = locationAndDirectionOf(placement).first;
    const auto grid = gridOfAxis_.find(Entity(crossing[IfcVirtualGridIntersection::IntersectingAxes][0]).index());
    return grid == gridOfAxis_.end() ? std::nullopt : std::optional(grid->second);
}

Placements::Placements(const part21::File& file) {
    for (const Entity& grid : file.all("IFCGRID")) {
        for (const Value& axes : {grid[IfcGrid::UAxes], grid[IfcGrid::VAxes], grid[IfcGrid::WAxes]}) {
            for (const Value& reference : axes) {
                if (const std::optional<Entity> axis = reference.target()) {
                    gridOfAxis_.emplace(axis->index(), grid);
                }
            }
        }
    }
}

} // namespace lariat::ifc
