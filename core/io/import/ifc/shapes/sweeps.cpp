#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/alignments/route_curves.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/shapes/sections.h"
#include "core/io/import/ifc/shapes/skin.h"

#include <algorithm>
#include <numbers>

namespace lariat::ifc {
namespace {

/// Of an extrusion or a revolution: its profile, and the one at its end if it is tapered.
std::vector<std::vector<Area>> endSections(const Entity& item, ShapeContext& shaping) {
    using enum IfcExtrudedAreaSolidTapered;
    return matchedSections(item[EndSweptArea] ? std::vector<Entity>{item[SweptArea], item[EndSweptArea]}
                                              : std::vector<Entity>{item[SweptArea]},
                           shaping);
}

Ends endsOf(const Entity& item) {
    return item.type().starts_with("IFCSURFACEOF") ? Ends::Open : Ends::Capped;
}

Pieces positioned(Pieces pieces, const Value& position) {
    transform(pieces, frameOf(position));
    return pieces;
}

/// Where the profile's x axis should point on a chord, given its middle and direction, and the x axis before it.
using Steering = std::function<Vec3(const Vec3& middle, const Vec3& direction, const Vec3& before)>;

Pieces sweepAlong(const std::vector<Area>& areas, Polyline path, const Steering& steer, ShapeContext& shaping) {
    dropRepeats(path.points, shaping.fromMetres(5e-5));
    const std::vector<Vec3>& points = path.points;
    if (points.size() < 2) {
        throw Error(Text::tr("a curve has no length"));
    }
    std::vector<Mat3> chords;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 direction = glm::normalize(points[i] - points[i - 1]);
        Vec3 carried = perpendicularTo(direction);
        if (!chords.empty()) { // mirrored in the mitre it arrives without a twist: a rotation-minimising frame
            carried = glm::reflect(chords.back()[0], unitOr(chords.back()[2] + direction, direction));
        }
        chords.push_back(axesAlong(direction, steer((points[i - 1] + points[i]) * 0.5, direction, carried)));
    }
    const auto joint = [](const Mat3& in, const Mat3& out) {
        const Vec3 normal = unitOr(in[2] + out[2], in[2]);
        return std::pair(mitred(in, normal), mitred(out, normal));
    };
    const auto [arriving, leaving] = joint(chords.back(), chords.front());
    const bool ring = points.size() > 3 && glm::distance(points.front(), points.back()) <= shaping.fromMetres(5e-5) &&
                      glm::distance(arriving[0], leaving[0]) < 0.2;
    const auto axesAt = [&](std::size_t i) {
        if (!ring && i == 0) {
            return mitred(chords.front(), unitOr(path.startTangent, chords.front()[2]));
        }
        if (i == chords.size()) {
            return mitred(chords.back(), unitOr(path.endTangent, chords.back()[2]));
        }
        const auto [in, out] = joint(chords[(i + chords.size() - 1) % chords.size()], chords[i]);
        return (in + out) * 0.5;
    };
    Pieces pieces;
    for (const Area& area : areas) {
        const auto sectionAt = [&](std::size_t i) { return area.placed({axesAt(i), points[i]}); };
        pieces.push_back(skin(points.size() - (ring ? 1 : 0), sectionAt, ring ? Ends::Joined : Ends::Capped, shaping));
    }
    return pieces;
}

/// Steers by the normal of an IfcSurface.
Steering normalOf(const Entity& surface, ShapeContext& shaping) {
    const ShapeContext::Visit visit(shaping, surface);
    if (surface.isAnyOf({"IFCCURVEBOUNDEDPLANE", "IFCRECTANGULARTRIMMEDSURFACE", "IFCCURVEBOUNDEDSURFACE"})) {
        return normalOf(surface[IfcCurveBoundedPlane::BasisSurface], shaping);
    }
    if (surface.is("IFCPLANE")) {
        return [normal = frameOf(surface[IfcElementarySurface::Position]).linear[2]](const Vec3&, const Vec3&,
                                                                                     const Vec3&) { return normal; };
    }
    if (const bool cylinder = surface.is("IFCCYLINDRICALSURFACE"); cylinder || surface.is("IFCSPHERICALSURFACE")) {
        const Affine frame = frameOf(surface[IfcElementarySurface::Position]);
        return [frame, axis = cylinder ? frame.linear[2] : Vec3(0)](const Vec3& middle, const Vec3&, const Vec3&) {
            return middle - frame.translation - axis * glm::dot(middle - frame.translation, axis);
        };
    }
    if (!surface.is("IFCSURFACEOFLINEAREXTRUSION")) {
        throw unsupported(surface);
    }
    const Affine frame = frameOf(surface[IfcSurfaceOfLinearExtrusion::Position]);
    const Vec3 up = frame.linear * directionOr(surface[IfcSurfaceOfLinearExtrusion::ExtrudedDirection], unitAxis(2));
    const Area base = profileOf(surface[IfcSurfaceOfLinearExtrusion::SweptCurve], shaping).front().placed(frame);
    std::vector<Vec3> shadow = base.points; // seen along `up`
    if (!base.open) {
        shadow.push_back(shadow.front());
    }
    const auto flatten = [up](const Vec3& point) { return point - up * glm::dot(point, up); };
    std::ranges::transform(shadow, shadow.begin(), flatten);
    return [&shaping, up, flatten, curve = Polyline::through(shadow)](const Vec3& middle, const Vec3& direction,
                                                                      const Vec3&) {
        shaping.spend(curve.points.size() / 16);
        const auto i =
            std::min(static_cast<std::size_t>(curve.parameterNear(flatten(middle))), curve.points.size() - 2);
        const Vec3 normal = glm::cross(curve.points[i + 1] - curve.points[i], up);
        const Vec3 exact = glm::cross(direction, up); // the chords of the two curves need not be parallel
        return glm::length(exact) < 0.1 ? normal : exact * (glm::dot(exact, normal) < 0 ? -1.0 : 1.0);
    };
}

} // namespace

Pieces extrusion(const Entity& item, ShapeContext& shaping) {
    using enum IfcExtrudedAreaSolidTapered;
    const Vec3 path = directionOr(item[ExtrudedDirection], unitAxis(2)) * item[Depth].number();
    Pieces pieces;
    for (std::vector<Area>& sections : endSections(item, shaping)) {
        if (sections.size() == 1) {
            pieces.push_back(prism(sections[0], path, endsOf(item), shaping));
        } else {
            sections[1] = sections[1].placed(Affine::translate(path));
            pieces.push_back(skin(2, [&](std::size_t i) { return sections[i]; }, Ends::Capped, shaping));
        }
    }
    return positioned(std::move(pieces), item[Position]);
}

Pieces revolution(const Entity& item, ShapeContext& shaping) {
    using enum IfcRevolvedAreaSolid;
    const double angle = item[Angle] ? shaping.radians(item[Angle].number()) : 2 * std::numbers::pi;
    Pieces pieces;
    for (const std::vector<Area>& sections : endSections(item, shaping)) {
        pieces.push_back(lathe(sections.front(), sections.back(), frameOf(item[Axis]), angle, endsOf(item), shaping));
    }
    return positioned(std::move(pieces), item[Position]);
}

Pieces sweptDisk(const Entity& item, ShapeContext& shaping) {
    using enum IfcSweptDiskSolidPolygonal;
    const double radius = item[Radius].number();
    const double inner = item[InnerRadius].numberOr(0);
    Polyline path = directrixOf(item[Directrix], item[StartParam], item[EndParam], shaping);
    if (const double fillet = item[FilletRadius].numberOr(0); fillet > 0) {
        dropRepeats(path.points, shaping.tolerance());
        const bool closed = path.points.size() > 3 && path.points.front() == path.points.back();
        std::vector<Corner> corners;
        for (const Vec3& point : std::span(path.points).first(path.points.size() - (closed ? 1 : 0))) {
            corners.push_back({point, fillet});
        }
        std::vector<Vec3> points = rounded(corners, closed, shaping);
        if (closed) {
            points.push_back(points.front());
        }
        path = Polyline::through(std::move(points));
    }
    const Area disk = Area::inside(ringLoops(radius, inner, shaping), shaping);
    return sweepAlong(
        {disk}, std::move(path), [](const Vec3&, const Vec3&, const Vec3& before) { return before; }, shaping);
}

Pieces sweptArea(const Entity& item, ShapeContext& shaping) {
    using enum IfcFixedReferenceSweptAreaSolid;
    Steering steer;
    if (item.is("IFCSURFACECURVESWEPTAREASOLID")) {
        steer = normalOf(item[IfcSurfaceCurveSweptAreaSolid::ReferenceSurface], shaping);
    } else if (isAlignmentCurve(item[Directrix])) {
        return positioned(sweptAlongRoute(item, shaping), item[Position]);
    } else {
        steer = [reference = directionOr(item[FixedReference], unitAxis(0))](const Vec3&, const Vec3& direction,
                                                                             const Vec3& before) {
            return glm::length(glm::cross(reference, direction)) > 1e-6 ? reference : before;
        };
    }
    return positioned(sweepAlong(profileOf(item[SweptArea], shaping),
                                 directrixOf(item[Directrix], item[StartParam], item[EndParam], shaping), steer,
                                 shaping),
                      item[Position]);
}

Pieces sectionedSpine(const Entity& item, ShapeContext& shaping) {
    const std::vector<Entity> profiles = item[IfcSectionedSpine::CrossSections].entities();
    std::vector<Affine> frames;
    for (const Value& position : item[IfcSectionedSpine::CrossSectionPositions]) {
        frames.push_back(frameOf(position));
    }
    if (frames.size() < 2 || frames.size() != profiles.size()) {
        throw unlikeSections();
    }
    Pieces pieces;
    for (const std::vector<Area>& sections : matchedSections(profiles, shaping)) {
        const auto sectionAt = [&](std::size_t i) { return sections[i].placed(frames[i]); };
        pieces.push_back(skin(frames.size(), sectionAt, Ends::Capped, shaping));
    }
    return pieces;
}

} // namespace lariat::ifc
