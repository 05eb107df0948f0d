#include "core/io/import/ifc/shapes/curves.h"

#include "core/io/import/ifc/alignments/route_curves.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/spline.h"
#include "core/io/import/text.h"

#include <map>
#include <numbers>

namespace lariat::ifc {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// Segments' ends are often rounded apart by more than `ShapeContext::tolerance`, and the gap would be a tiny edge.
double jointTolerance(const ShapeContext& shaping) {
    return shaping.fromMetres(5e-5);
}

bool isConic(const Entity& curve) {
    return curve.isAnyOf({"IFCCIRCLE", "IFCELLIPSE"});
}

/// Takes the unit circle to the conic.
Affine conicFrame(const Entity& conic) {
    const double first = conic[IfcEllipse::SemiAxis1].number();
    const double second = conic[IfcEllipse::SemiAxis2].numberOr(first);
    if (first <= 0 || second <= 0 || !inRange({first, second, 0})) {
        throw Error(Text::tr("a radius is zero, negative or past the limit"));
    }
    return frameOf(conic[IfcEllipse::Position]) * Affine::scale({first, second, 1});
}

Polyline wholeConic(const Entity& conic, ShapeContext& shaping) {
    Polyline loop = arcOf(conicFrame(conic), 0, fullTurn, shaping);
    loop.points.back() = loop.points.front();
    return loop;
}

Polyline conicBetween(const Entity& conic, const Trim& from, const Trim& to, bool forward, ShapeContext& shaping) {
    const Affine frame = conicFrame(conic);
    const auto angleOf = [&](const Trim& trim) {
        if (!trim.point) {
            return std::remainder(shaping.radians(trim.parameter), fullTurn);
        }
        const Vec3 along = (*trim.point - frame.translation) * frame.linear;
        return std::atan2(along.y / glm::dot(frame.linear[1], frame.linear[1]),
                          along.x / glm::dot(frame.linear[0], frame.linear[0]));
    };
    const double start = angleOf(from);
    double sweep = std::remainder((angleOf(to) - start) * (forward ? 1 : -1), fullTurn);
    const double meeting = std::min(1e-5, jointTolerance(shaping) / glm::length(frame.linear[0]));
    sweep += sweep < meeting ? fullTurn : 0;
    return arcOf(frame, start, forward ? sweep : -sweep, shaping);
}

Polyline lineBetween(const Entity& line, const Trim& from, const Trim& to) {
    const Entity vector = line[IfcLine::Dir];
    const Vec3 origin = pointOf(line[IfcLine::Pnt]);
    const Vec3 step = directionOr(vector[IfcVector::Orientation], unitAxis(0)) * vector[IfcVector::Magnitude].number();
    const Vec3 start = from.point.value_or(origin + step * from.parameter);
    const Vec3 end = to.point.value_or(origin + step * to.parameter);
    return {{start, end}, {0, glm::length(step) > 0 ? glm::distance(start, end) / glm::length(step) : 1}};
}

Polyline boundedBetween(const Polyline& whole, const Trim& from, const Trim& to, bool forward, double tolerance) {
    double low = from.point ? whole.parameterNear(*from.point) : from.parameter;
    double high = to.point ? whole.parameterNear(*to.point) : to.parameter;
    const bool closed = glm::distance(whole.points.front(), whole.points.back()) <= tolerance;
    const bool backward = closed ? !forward : low > high;
    if (backward) {
        std::swap(low, high);
    }
    const bool wraps = closed && high <= low;
    Polyline part = whole.part(low, wraps ? whole.parameters.back() : high);
    if (wraps) {
        part.append(whole.part(whole.parameters.front(), high), tolerance);
    }
    if (backward) {
        part.reverse();
    }
    return part;
}

Polyline polyline(const Entity& curve, ShapeContext& /*shaping*/) {
    std::vector<Vec3> points;
    for (const Entity point : curve[IfcPolyline::Points]) {
        points.push_back(pointOf(point));
    }
    return Polyline::through(std::move(points));
}

Polyline indexedCurve(const Entity& curve, ShapeContext& shaping) {
    std::vector<Vec3> points = pointListOf(curve[IfcIndexedPolyCurve::Points]);
    shaping.spend(points.size());
    Polyline result;
    for (const Value& segment : curve[IfcIndexedPolyCurve::Segments]) {
        std::vector<Vec3> chosen;
        for (const Value& index : segment) {
            chosen.push_back(points[index.place(points.size())]);
        }
        const bool isArc = isKeyword(segment.type(), "ifcarcindex") && chosen.size() == 3;
        const Polyline piece =
            isArc ? arcThrough(chosen[0], chosen[1], chosen[2], shaping) : Polyline::through(std::move(chosen));
        result.append(piece, shaping.tolerance());
    }
    return result.points.empty() ? Polyline::through(std::move(points)) : result;
}

Polyline trimmedCurve(const Entity& curve, ShapeContext& shaping) {
    using enum IfcTrimmedCurve;
    const bool byParameter = curve[MasterRepresentation].word() == "PARAMETER";
    const auto trimOf = [&](const Value& choices) {
        const bool pointFirst = choices[0].kind() == Value::Kind::Reference;
        const Value point = choices[pointFirst ? 0 : 1];
        const Value parameter = choices[pointFirst ? 1 : 0];
        return point && !(byParameter && parameter) ? Trim{pointOf(point)} : Trim{{}, parameter.number()};
    };
    return curveBetween(curve[BasisCurve], trimOf(curve[Trim1]), trimOf(curve[Trim2]), !curve[SenseAgreement].isFalse(),
                        shaping);
}

Polyline compositeCurve(const Entity& curve, ShapeContext& shaping) {
    using enum IfcReparametrisedCompositeCurveSegment;
    const double tolerance = jointTolerance(shaping);
    Polyline result;
    const bool hasSeveral = static_cast<bool>(curve[IfcCompositeCurve::Segments][1]);
    std::size_t count = 0;
    for (const Entity segment : curve[IfcCompositeCurve::Segments]) {
        if (!segment.type().ends_with("COMPOSITECURVESEGMENT")) {
            throw unsupported(segment);
        }
        Polyline next = curveOf(segment[ParentCurve], shaping);
        if (segment[SameSense].isFalse()) {
            next.reverse();
        }
        // An arc whose ends were rounded together reads as a whole circle, which cannot be meant in a chain.
        if (hasSeveral && Entity(segment[ParentCurve]).is("IFCTRIMMEDCURVE") &&
            glm::distance(next.points.front(), next.points.back()) <= tolerance) {
            continue;
        }
        // Programs get the senses wrong, so a segment is turned round if only that makes it join.
        const auto touches = [&](const Vec3& point) {
            return std::min(glm::distance(point, next.points.front()), glm::distance(point, next.points.back())) <=
                   tolerance;
        };
        if (++count == 2 && !touches(result.points.back()) && touches(result.points.front())) {
            result.reverse();
        }
        if (count > 1 && glm::distance(result.points.back(), next.points.front()) > tolerance &&
            touches(result.points.back())) {
            next.reverse();
        }
        if (segment[ParamLength]) { // its parameter's length is given anew
            const double stretch = next.span() > 0 ? std::abs(segment[ParamLength].number()) / next.span() : 1;
            std::ranges::for_each(next.parameters, [&](double& parameter) { parameter *= stretch; });
        }
        result.append(next, tolerance);
    }
    if (count == 0) {
        throw Error(Text::tr("a curve has no segments"));
    }
    if (result.points.size() > 2 && glm::distance(result.points.front(), result.points.back()) <= tolerance) {
        result.points.back() = result.points.front();
    }
    return result;
}

/// Flattens a B-spline or Bézier curve by adaptive subdivision: it halves the chords that stray or bend too much.
class SplineTracer {
public:
    SplineTracer(const Entity& curve, bool isBezier, ShapeContext& shaping)
        : controls_(weightedPoints(curve[Spline::ControlPointsList],
                                   isBezier ? curve[IfcRationalBezierCurve::WeightsData] : curve[Spline::WeightsData])),
          knots_(curve[Spline::Degree], curve[Spline::KnotMultiplicities], isBezier ? Value() : curve[Spline::Knots],
                 controls_.size()),
          shaping_(shaping) {}

    Polyline trace() && {
        const std::vector<double> breaks = knots_.breaks();
        result_ = {{at(breaks.front())}, {breaks.front()}};
        for (std::size_t i = 1; i < breaks.size(); ++i) {
            for (std::size_t piece = 1; piece <= knots_.degree(); ++piece) { // so that no S-bend passes for straight
                reach(std::lerp(breaks[i - 1], breaks[i], static_cast<double>(piece) / knots_.degree()), 0);
            }
        }
        const double nudge = result_.span() * 1e-6;
        result_.startTangent = unitOr(at(breaks.front() + nudge) - result_.points.front(), Vec3(0));
        result_.endTangent = unitOr(result_.points.back() - at(breaks.back() - nudge), Vec3(0));
        return std::move(result_);
    }

private:
    using Spline = IfcRationalBSplineCurveWithKnots;

    [[nodiscard]] Vec3 at(double parameter) const {
        const glm::dvec4 weighted = knots_.blend(controls_, parameter);
        return Vec3(weighted) / weighted.w;
    }

    void reach(double parameter, int halvings) {
        constexpr int mostHalvings = 8;
        shaping_.spend(4);
        const double halfway = std::midpoint(result_.parameters.back(), parameter);
        const Vec3 end = at(parameter);
        const Vec3 first = at(halfway) - result_.points.back();
        const Vec3 second = end - result_.points.back() - first;
        const double bend = angleBetween(first, second);
        const double stray = std::min(glm::length(first), glm::length(second)) * bend / 2;
        const bool coarse =
            stray > shaping_.deflection() || (bend > glm::radians(7.5) && stray > 10 * shaping_.tolerance());
        if (coarse && halvings < mostHalvings) {
            reach(halfway, halvings + 1);
            reach(parameter, halvings + 1);
        } else {
            result_.points.push_back(end);
            result_.parameters.push_back(parameter);
        }
    }

    std::vector<glm::dvec4> controls_;
    Knots knots_;
    ShapeContext& shaping_;
    Polyline result_;
};

Polyline spline(const Entity& curve, ShapeContext& shaping) {
    return SplineTracer(curve, curve.type().ends_with("BEZIERCURVE"), shaping).trace();
}

Polyline offsetCurve(const Entity& curve, ShapeContext& shaping) {
    using enum IfcOffsetCurve3D;
    return Polyline::through(offset(curveOf(curve[BasisCurve], shaping).points, curve[Distance].number(),
                                    directionOr(curve[RefDirection], unitAxis(2))));
}

Polyline surfaceCurve(const Entity& curve, ShapeContext& shaping) {
    return curveOf(curve[IfcSurfaceCurve::Curve3D], shaping);
}

Polyline curveInPlane(const Entity& curve, ShapeContext& shaping) {
    const Entity plane = curve[IfcPcurve::BasisSurface];
    if (!plane.is("IFCPLANE")) {
        throw unsupported(curve);
    }
    const Affine frame = frameOf(plane[IfcElementarySurface::Position]);
    Polyline result = curveOf(curve[IfcPcurve::ReferenceCurve], shaping);
    std::ranges::for_each(result.points, [&](Vec3& point) { point = frame * point; });
    result.startTangent = frame.linear * result.startTangent;
    result.endTangent = frame.linear * result.endTangent;
    return result;
}

using CurveReader = Polyline (*)(const Entity&, ShapeContext&);

const std::map<std::string_view, CurveReader> curveReaders{
    {"IFC2DCOMPOSITECURVE", compositeCurve},
    {"IFCBEZIERCURVE", spline},
    {"IFCBOUNDARYCURVE", compositeCurve},
    {"IFCBSPLINECURVEWITHKNOTS", spline},
    {"IFCCIRCLE", wholeConic},
    {"IFCCOMPOSITECURVE", compositeCurve},
    {"IFCCOMPOSITECURVEONSURFACE", compositeCurve},
    {"IFCELLIPSE", wholeConic},
    {"IFCINDEXEDPOLYCURVE", indexedCurve},
    {"IFCINTERSECTIONCURVE", surfaceCurve},
    {"IFCOFFSETCURVE2D", offsetCurve},
    {"IFCOFFSETCURVE3D", offsetCurve},
    {"IFCOUTERBOUNDARYCURVE", compositeCurve},
    {"IFCPCURVE", curveInPlane},
    {"IFCPOLYLINE", polyline},
    {"IFCRATIONALBEZIERCURVE", spline},
    {"IFCRATIONALBSPLINECURVEWITHKNOTS", spline},
    {"IFCSEAMCURVE", surfaceCurve},
    {"IFCSURFACECURVE", surfaceCurve},
    {"IFCTRIMMEDCURVE", trimmedCurve},
};

Polyline checked(Polyline curve, ShapeContext& shaping) {
    shaping.spend(curve.points.size());
    const auto isSound = [](double parameter) { return std::abs(parameter) < 1e100; };
    if (!std::ranges::all_of(curve.points, inRange) || !std::ranges::all_of(curve.parameters, isSound)) {
        throw badCoordinate();
    }
    return curve;
}

} // namespace

Polyline curveOf(const Entity& curve, ShapeContext& shaping) {
    if (isAlignmentCurve(curve)) {
        return routeOf(curve, shaping).traced(shaping);
    }
    const auto reader = curveReaders.find(curve.type());
    if (reader == curveReaders.end()) {
        throw unsupported(curve);
    }
    const ShapeContext::Visit visit(shaping, curve);
    return checked(reader->second(curve, shaping), shaping);
}

Polyline curveBetween(const Entity& curve, const Trim& from, const Trim& to, bool forward, ShapeContext& shaping) {
    const auto reader = curveReaders.find(curve.type());
    if (reader != curveReaders.end() && reader->second == surfaceCurve) {
        const ShapeContext::Visit visit(shaping, curve);
        return curveBetween(curve[IfcSurfaceCurve::Curve3D], from, to, forward, shaping);
    }
    Polyline part;
    if (curve.is("IFCLINE")) {
        part = lineBetween(curve, from, to);
    } else if (isConic(curve)) {
        part = conicBetween(curve, from, to, forward, shaping);
    } else {
        part = boundedBetween(curveOf(curve, shaping), from, to, forward, jointTolerance(shaping));
    }
    part.points.front() = from.point.value_or(part.points.front());
    part.points.back() = to.point.value_or(part.points.back());
    return checked(std::move(part), shaping);
}

Polyline directrixOf(const Entity& curve, const Value& start, const Value& end, ShapeContext& shaping) {
    const bool byLength = start.type().ends_with("LENGTHMEASURE") || end.type().ends_with("LENGTHMEASURE");
    if (isAlignmentCurve(curve) || (byLength && !curve.is("IFCLINE"))) {
        const Route route = routeOf(curve, shaping);
        return route.traced(start.numberOr(route.breaks.front()), end.numberOr(route.breaks.back()), shaping);
    }
    if (start && end && (curve.is("IFCLINE") || isConic(curve))) {
        return curveBetween(curve, {{}, start.number()}, {{}, end.number()}, true, shaping);
    }
    Polyline whole = curveOf(curve, shaping);
    const double from = start.numberOr(whole.parameters.front());
    const double to = end.numberOr(whole.parameters.back());
    // Programs disagree on the parameter of a curve that is trimmed or made of segments, and nearly always mean all of
    // it. Of a polyline, they also say that by running from 0 to 1, or to its length.
    const bool saysAll = to == 1 || std::abs(to - whole.length()) <= 0.005 * to || !curve.is("IFCPOLYLINE");
    const bool meansAll = to <= from || from >= whole.parameters.back() || to - from >= 0.999 * whole.span() ||
                          (from == 0 && saysAll && !curve.type().ends_with("WITHKNOTS"));
    return meansAll ? whole : whole.part(from, to);
}

} // namespace lariat::ifc
