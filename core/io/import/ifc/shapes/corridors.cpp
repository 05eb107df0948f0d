#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/alignments/route_curves.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/sections.h"
#include "core/io/import/ifc/shapes/skin.h"

namespace lariat::ifc {
namespace {

double reachOf(const Area& area) {
    double reach = 0;
    for (const Vec3& point : area.points) {
        reach = std::max(reach, glm::length(point));
    }
    return reach;
}

/// Where a profile stands at a distance along the route: `axesFor` gives its axes at a pose, with z ahead.
/// At a kink it is the mitre between the two sides, unless the shape ends there.
Affine sectionFrame(const Route& route, double distance, std::pair<double, double> ends, const ShapeContext& shaping,
                    const std::function<Mat3(const Pose&)>& axesFor) {
    const Pose before = route.at(std::max(distance - shaping.tolerance(), ends.first + shaping.tolerance()));
    const Pose after = route.at(std::min(distance + shaping.tolerance(), ends.second - shaping.tolerance()));
    const Mat3 in = axesFor(before);
    const Mat3 out = axesFor(after);
    const Vec3 normal = unitOr(in[2] + out[2], in[2]);
    return {(mitred(in, normal) + mitred(out, normal)) * 0.5, route.at(distance).point};
}

/// A profile's x points to the left and its y up, where a placement's y and z do.
Mat3 profileAxes(const Mat3& placement) {
    return {placement[1], placement[2], placement[0]};
}

/// The sections of an IfcSectionedSolidHorizontal or an IfcSectionedSurface, with their places.
struct Corridor {
    Route route;
    std::vector<Entity> placements;
    std::vector<double> distances;
    std::vector<Vec3> offsets; ///< in the profiles' planes

    Corridor(const Entity& directrix, const Value& positions, ShapeContext& shaping)
        : route(routeOf(directrix, shaping)), placements(positions.entities()) {
        for (const Entity& placement : placements) {
            const Station station = stationOf(placement[IfcAxis2Placement3D::Location], shaping);
            distances.push_back(station.distance);
            offsets.emplace_back(station.offset.y, station.offset.z, 0);
        }
        if (distances.size() < 2 || !std::ranges::is_sorted(distances) || distances.front() == distances.back()) {
            throw Error(Text::tr("the distances along a curve are missing or out of order"));
        }
    }

    /// The section that lies `share` of the way from the one numbered `first` to the next.
    [[nodiscard]] Area between(const std::vector<Area>& sections, std::size_t first, double share,
                               const ShapeContext& shaping) const {
        Area area = sections[first];
        for (std::size_t i = 0; i < area.points.size(); ++i) {
            area.points[i] =
                glm::mix(area.points[i] + offsets[first], sections[first + 1].points[i] + offsets[first + 1], share);
        }
        const auto axesFor = [&](const Pose& pose) {
            const Mat3 mixed =
                axesAt(pose, placements[first]) * (1 - share) + axesAt(pose, placements[first + 1]) * share;
            return profileAxes(axesAlong(unitOr(mixed[2], unitAxis(2)), mixed[0]));
        };
        return area.placed(sectionFrame(route, std::lerp(distances[first], distances[first + 1], share),
                                        {distances.front(), distances.back()}, shaping, axesFor));
    }

    [[nodiscard]] Polyhedron skinned(const std::vector<Area>& sections, Ends ends, ShapeContext& shaping) const {
        std::vector<std::pair<std::size_t, double>> steps{{0, 0}};
        for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
            const double reach = std::max(reachOf(sections[i]) + glm::length(offsets[i]),
                                          reachOf(sections[i + 1]) + glm::length(offsets[i + 1]));
            const double length = distances[i + 1] - distances[i];
            const std::vector<double> stations = route.stations(distances[i], distances[i + 1], reach, shaping);
            for (const double station : std::span(stations).subspan(1)) {
                steps.emplace_back(i, length > 0 ? (station - distances[i]) / length : 1);
            }
        }
        const auto sectionAt = [&](std::size_t i) {
            return between(sections, steps[i].first, steps[i].second, shaping);
        };
        Polyhedron shape = skin(steps.size(), sectionAt, ends, shaping);
        weld(shape, shaping.tolerance()); // where a lane branches off
        return shape;
    }
};

} // namespace

Pieces sectionedAlongRoute(const Entity& item, ShapeContext& shaping) {
    const bool solid = item.is("IFCSECTIONEDSOLIDHORIZONTAL");
    const Corridor corridor(item[IfcSectionedSurface::Directrix],
                            solid ? item[IfcSectionedSolidHorizontal::CrossSectionPositions]
                                  : item[IfcSectionedSurface::CrossSectionPositions],
                            shaping);
    const std::vector<Entity> profiles =
        (solid ? item[IfcSectionedSolidHorizontal::CrossSections] : item[IfcSectionedSurface::CrossSections])
            .entities();
    if (profiles.size() != corridor.placements.size()) {
        throw unlikeSections();
    }
    Pieces pieces;
    for (const std::vector<Area>& sections : matchedSections(profiles, shaping)) {
        pieces.push_back(corridor.skinned(sections, solid ? Ends::Capped : Ends::Open, shaping));
    }
    return pieces;
}

Pieces sweptAlongRoute(const Entity& item, ShapeContext& shaping) {
    using enum IfcFixedReferenceSweptAreaSolid;
    const Route route = routeOf(item[Directrix], shaping);
    const std::pair ends(item[StartParam].numberOr(route.breaks.front()), item[EndParam].numberOr(route.breaks.back()));
    if (!(ends.first < ends.second)) {
        throw Error(Text::tr("a curve has no length"));
    }
    const Vec3 reference = directionOr(item[FixedReference], unitAxis(2));
    const bool derived = item.is("IFCDIRECTRIXDERIVEDREFERENCESWEPTAREASOLID");
    const double firstRoll = route.at(route.breaks.front()).roll;
    const auto axesFor = [&](const Pose& pose) {
        const double roll = derived ? pose.roll - firstRoll : 0;
        const Mat3 axes = axesAlong(pose.tangent, reference);
        return axesAlong(pose.tangent, axes[0] * std::cos(roll) - axes[1] * std::sin(roll));
    };
    Pieces pieces;
    for (const Area& area : profileOf(item[SweptArea], shaping)) {
        const std::vector<double> stations = route.stations(ends.first, ends.second, reachOf(area), shaping);
        const auto sectionAt = [&](std::size_t i) {
            return area.placed(sectionFrame(route, stations[i], ends, shaping, axesFor));
        };
        pieces.push_back(skin(stations.size(), sectionAt, Ends::Capped, shaping));
    }
    return pieces;
}

} // namespace lariat::ifc
