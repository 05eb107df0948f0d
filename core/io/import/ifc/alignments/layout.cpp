#include "core/io/import/ifc/alignments/layout.h"

#include "core/io/import/ifc/alignments/route_curves.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/text.h"

#include <numbers>

namespace lariat::ifc {
namespace {

using std::numbers::pi;

/// For each kind of transition, the integral of its share of the change in curvature, by the share of its length.
const std::map<std::string_view, double (*)(double)> transitions{
    {"BLOSSCURVE", [](double t) { return t * t * t * (1 - t / 2); }},
    {"CIRCULARARC", [](double) { return 0.0; }},
    {"CLOTHOID", [](double t) { return t * t / 2; }},
    {"COSINECURVE", [](double t) { return (t - std::sin(pi * t) / pi) / 2; }},
    {"HELMERTCURVE", [](double t) { return t < 0.5 ? 2 * std::pow(t, 3) / 3 : t - 0.5 + 2 * std::pow(1 - t, 3) / 3; }},
    {"LINE", [](double) { return 0.0; }},
    {"SINECURVE", [](double t) { return t * t / 2 + (std::cos(2 * pi * t) - 1) / (4 * pi * pi); }},
};

Error withoutCurve(const std::string& kind) {
    return Error(Text::tr("a segment of the kind %1 comes without its curve").arg(toQString(kind).left(60)));
}

Segment horizontalSegment(const Entity& design, const ShapeContext& shaping) {
    using enum IfcAlignmentHorizontalSegment;
    const std::string kind = design[PredefinedType].word();
    const auto transition = transitions.find(kind);
    if (transition == transitions.end()) {
        throw withoutCurve(kind);
    }
    const auto curvatureOf = [&](const Value& radius) {
        return kind == "LINE" || radius.numberOr(0) == 0 ? 0 : 1 / radius.number();
    };
    const double first = curvatureOf(design[StartRadiusOfCurvature]);
    const double change = curvatureOf(design[EndRadiusOfCurvature]) - first;
    const double length = design[SegmentLength].number();
    return Segment::turning(
        {Vec2(pointOf(design[StartPoint])), shaping.radians(design[StartDirection].number())}, length,
        [=, ramp = transition->second](double s) { return first * s + change * length * ramp(s / length); });
}

Segment verticalSegment(const Entity& design) {
    using enum IfcAlignmentVerticalSegment;
    const std::string kind = design[PredefinedType].word();
    const double run = design[HorizontalLength].number();
    const double first = design[StartGradient].number();
    const double last = design[EndGradient].number();
    const Bearing start{{design[StartDistAlong].number(), design[StartHeight].number()}, std::atan(first)};
    if (kind == "CONSTANTGRADIENT" || first == last || run == 0) {
        return Segment::turning(start, run / std::cos(start.angle), [](double) { return 0.0; });
    }
    if (kind == "CIRCULARARC") {
        const double curvature = (std::sin(std::atan(last)) - std::sin(start.angle)) / run;
        return Segment::turning(start, (std::atan(last) - start.angle) / curvature,
                                [=](double s) { return curvature * s; });
    }
    if (kind != "PARABOLICARC") {
        throw withoutCurve(kind);
    }
    const auto primitive = [](double slope) { return (slope * std::hypot(1, slope) + std::asinh(slope)) / 2; };
    const double bend = (last - first) / run;
    return partOf(polynomialCourse({0, 1}, {0, first, bend / 2}), 0, (primitive(last) - primitive(first)) / bend,
                  start);
}

/// The DesignParameters of the segments in one of an alignment's layouts. A variant shares its parent's plan.
std::vector<Entity> designOf(const Entity& alignment, std::string_view layoutType, const Relations& relations) {
    std::vector<Entity> design;
    for (const Entity& owner : {alignment, relations[alignment].whole.value_or(alignment)}) {
        const std::vector<Entity>& layouts = relations[owner].nested;
        if (const auto layout = std::ranges::find(layouts, layoutType, &Entity::type); layout != layouts.end()) {
            for (const Entity& segment : relations[*layout].nested) {
                if (segment.is("IFCALIGNMENTSEGMENT")) {
                    design.emplace_back(segment[IfcAlignmentSegment::DesignParameters]);
                }
            }
            break;
        }
    }
    return design;
}

/// Its curve in space, or else the one in plan.
std::optional<Entity> curveOfAlignment(const Entity& alignment) {
    const std::optional<Entity> shape = alignment[IfcProduct::Representation].target();
    std::optional<Entity> inPlan;
    if (shape) {
        for (const Entity representation : (*shape)[IfcProductRepresentation::Representations]) {
            const std::string type = representation[IfcRepresentation::RepresentationType].text();
            const std::optional<Entity> item = representation[IfcRepresentation::Items][0].target();
            if (type == "Curve3D") {
                return item;
            }
            inPlan = type.starts_with("Curve") ? item : inPlan;
        }
    }
    return inPlan;
}

} // namespace

std::optional<Route> routeOfAlignment(const Entity& alignment, const Relations& relations, ShapeContext& shaping) {
    if (const std::optional<Entity> curve = curveOfAlignment(alignment)) {
        return routeOf(*curve, shaping);
    }
    std::vector<Segment> plan;
    for (const Entity& design : designOf(alignment, "IFCALIGNMENTHORIZONTAL", relations)) {
        plan.push_back(horizontalSegment(design, shaping));
    }
    if (plan.empty()) {
        return {};
    }
    std::vector<Segment> profile;
    for (const Entity& design : designOf(alignment, "IFCALIGNMENTVERTICAL", relations)) {
        profile.push_back(verticalSegment(design));
    }
    const Route route = Route::inPlan(std::move(plan));
    return profile.empty() ? route : route.graded(std::move(profile));
}

} // namespace lariat::ifc
