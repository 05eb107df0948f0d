#include "core/io/import/ifc/alignments/route_curves.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"

namespace lariat::ifc {
namespace {

std::vector<Segment> segmentsOf(const Entity& curve, ShapeContext& shaping) {
    std::vector<Segment> segments;
    for (const Entity segment : curve[IfcCompositeCurve::Segments]) {
        const ShapeContext::Visit visit(shaping, segment);
        segments.push_back(segmentOf(segment, shaping));
    }
    return segments;
}

/// An IfcSegmentedReferenceCurve. Each segment's placement says how far the route is lifted and rolled at its start.
/// From there both change, as its curve's curvature does, into those of the next.
Route canted(const Entity& curve, ShapeContext& shaping) {
    std::vector<Segment> segments = segmentsOf(curve, shaping);
    std::vector<Value> placements;
    for (const Entity segment : curve[IfcCompositeCurve::Segments]) {
        if (Entity(segment[IfcCurveSegment::ParentCurve]).is("IFCLINE")) { // it keeps its cant
            segments[placements.size()].length = 0;
        }
        placements.push_back(segment[IfcCurveSegment::Placement]);
    }
    if (segments.empty()) {
        throw Error(Text::tr("a curve has no segments"));
    }
    placements.push_back(curve[IfcGradientCurve::EndPoint] ? curve[IfcGradientCurve::EndPoint] : placements.back());
    std::vector<double> starts;
    std::vector<Vec2> liftsAndRolls;
    for (const Value& placement : placements) {
        const Affine frame = frameOf(placement);
        starts.push_back(frame.translation.x);
        liftsAndRolls.emplace_back(frame.translation.y, std::atan2(frame.linear[2].y, frame.linear[2].z));
    }
    starts.pop_back();
    Route route = routeOf(curve[IfcGradientCurve::BaseCurve], shaping);
    route.addBreaks(starts);
    route.at = [base = std::move(route.at), segments = std::move(segments), starts, liftsAndRolls](double distance) {
        const std::size_t i = pieceAt(starts, distance);
        const Segment& segment = segments[i];
        double share = 0;
        if (segment.length > 0) {
            const double along = std::clamp(distance - starts[i], 0.0, segment.length);
            const double first = segment.curvatureAt(0);
            const double change = segment.curvatureAt(segment.length) - first;
            share = std::abs(change) > 1e-9 * std::abs(first) ? (segment.curvatureAt(along) - first) / change
                                                              : along / segment.length;
        }
        const Vec2 cant = glm::mix(liftsAndRolls[i], liftsAndRolls[i + 1], share);
        Pose pose = base(distance);
        pose.point.z += cant.x;
        pose.roll = cant.y;
        return pose;
    };
    return route;
}

/// An IfcOffsetCurveByDistances. Its distances stay those of the curve that it follows.
Route offsetByDistances(const Entity& curve, ShapeContext& shaping) {
    std::vector<double> starts;
    std::vector<Vec3> offsets;
    for (const Entity point : curve[IfcOffsetCurveByDistances::OffsetValues]) {
        const Station station = stationOf(point, shaping);
        starts.push_back(station.distance);
        offsets.push_back(station.offset);
    }
    if (starts.empty() || !std::ranges::is_sorted(starts)) {
        throw Error(Text::tr("the distances along a curve are missing or out of order"));
    }
    Route route = routeOf(curve[IfcOffsetCurveByDistances::BasisCurve], shaping);
    route.addBreaks(starts);
    route.at = [base = std::move(route.at), starts, offsets](double distance) {
        const std::size_t i = pieceAt(starts, distance);
        const bool between = i + 1 < starts.size() && distance > starts[i];
        const Vec3 drift = between ? (offsets[i + 1] - offsets[i]) / (starts[i + 1] - starts[i]) : Vec3(0);
        const Pose pose = base(distance);
        const Affine frame = pose.frame();
        return Pose{frame * (offsets[i] + drift * (distance - starts[i])),
                    unitOr(pose.tangent + frame.linear * drift, pose.tangent), pose.roll};
    };
    return route;
}

} // namespace

bool isAlignmentCurve(const Entity& curve) {
    if (curve.is("IFCCOMPOSITECURVE")) {
        const std::optional<Entity> first = curve[IfcCompositeCurve::Segments][0].target();
        return first && first->is("IFCCURVESEGMENT");
    }
    return curve.isAnyOf({"IFCGRADIENTCURVE", "IFCOFFSETCURVEBYDISTANCES", "IFCSEGMENTEDREFERENCECURVE"});
}

Route routeOf(const Entity& curve, ShapeContext& shaping) {
    if (!isAlignmentCurve(curve)) {
        return Route::along(curveOf(curve, shaping), shaping);
    }
    const ShapeContext::Visit visit(shaping, curve);
    if (curve.is("IFCGRADIENTCURVE")) {
        return routeOf(curve[IfcGradientCurve::BaseCurve], shaping).graded(segmentsOf(curve, shaping));
    }
    if (curve.is("IFCSEGMENTEDREFERENCECURVE")) {
        return canted(curve, shaping);
    }
    return curve.is("IFCCOMPOSITECURVE") ? Route::inPlan(segmentsOf(curve, shaping))
                                         : offsetByDistances(curve, shaping);
}

Station stationOf(const Entity& point, ShapeContext& shaping) {
    using enum IfcPointByDistanceExpression;
    if (!point.is("IFCPOINTBYDISTANCEEXPRESSION")) {
        throw unsupported(point);
    }
    double distance = point[DistanceAlong].number();
    if (isParameter(point[DistanceAlong]) && !isAlignmentCurve(point[BasisCurve])) {
        const Polyline curve = curveOf(point[BasisCurve], shaping);
        distance = curve.part(curve.parameters.front(), distance).length();
    }
    return {
        distance,
        {point[OffsetLongitudinal].numberOr(0), point[OffsetLateral].numberOr(0), point[OffsetVertical].numberOr(0)}};
}

Mat3 axesAt(const Pose& pose, const Entity& placement) {
    using enum IfcAxis2Placement3D;
    const Mat3 heading = axesAlong(unitAxis(2), pose.tangent);
    const Vec3 x = placement[RefDirection] ? heading * directionOr(placement[RefDirection], unitAxis(0)) : pose.tangent;
    return placement[Axis] ? axesAlong(heading * directionOr(placement[Axis], unitAxis(2)), x)
                           : Pose{pose.point, x, pose.roll}.frame().linear;
}

Affine frameAlong(const Route& route, const Entity& placement, ShapeContext& shaping) {
    const Station station = stationOf(placement[IfcAxis2Placement3D::Location], shaping);
    const Pose pose = route.at(station.distance);
    const Vec3 point = pose.frame() * station.offset;
    if (!inRange(point) || !inRange(pose.tangent)) {
        throw badCoordinate();
    }
    return {axesAt(pose, placement), point};
}

} // namespace lariat::ifc
