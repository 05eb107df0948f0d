#include "core/io/import/ifc/shapes/profiles.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"

namespace lariat::ifc {
namespace {

/// Positive if the loop runs anticlockwise.
double signedAreaOf(std::span<const Vec3> loop) {
    double twice = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) {
        twice += glm::cross(loop[i - 1] - loop[0], loop[i] - loop[0]).z;
    }
    return twice / 2;
}

/// Drops repeated points. Returns whether the last one repeated the first.
bool tidyLoop(std::vector<Vec3>& loop, double tolerance) {
    dropRepeats(loop, tolerance);
    const bool closed = loop.size() > 1 && glm::distance(loop.front(), loop.back()) <= tolerance;
    loop.resize(loop.size() - (closed ? 1 : 0));
    return closed;
}

Area centreLineProfile(const Entity& profile, ShapeContext& shaping) {
    using enum IfcCenterLineProfileDef;
    const std::vector<Vec3> centre = curveOf(profile[Curve], shaping).points;
    std::vector<Vec3> left = offset(centre, profile[Thickness].number() / 2, unitAxis(2));
    std::vector<Vec3> right = offset(centre, -profile[Thickness].number() / 2, unitAxis(2));
    if (glm::distance(centre.front(), centre.back()) <= shaping.tolerance()) {
        return Area::inside(signedAreaOf(centre) > 0 ? std::vector{right, left} : std::vector{left, right}, shaping);
    }
    left.insert(left.end(), right.rbegin(), right.rend());
    return Area::inside({left}, shaping);
}

/// An IfcOpenCrossProfileDef. It keeps a corner that has no width before it, since the tags count that one too.
Area crossProfile(const Entity& profile, const ShapeContext& shaping) {
    using enum IfcOpenCrossProfileDef;
    std::vector<Vec3> points{profile[OffsetPoint] ? pointOf(profile[OffsetPoint]) : Vec3(0)};
    auto slope = profile[Slopes].begin();
    for (auto width = profile[Widths].begin(); width != Value::end() && slope != Value::end(); ++width, ++slope) {
        const double angle = shaping.radians((*slope).number());
        const double length = (*width).number() / (profile[HorizontalWidths].isFalse() ? 1 : std::abs(std::cos(angle)));
        points.push_back(points.back() + Vec3(std::cos(angle), std::sin(angle), 0) * length);
    }
    const auto count = static_cast<std::uint32_t>(points.size());
    return {std::move(points), {count}, true};
}

Area simpleProfile(const Entity& profile, ShapeContext& shaping) {
    if (profile.isAnyOf({"IFCARBITRARYCLOSEDPROFILEDEF", "IFCARBITRARYPROFILEDEFWITHVOIDS"})) {
        std::vector<std::vector<Vec3>> loops{
            curveOf(profile[IfcArbitraryProfileDefWithVoids::OuterCurve], shaping).points};
        for (const Entity hole : profile[IfcArbitraryProfileDefWithVoids::InnerCurves]) {
            loops.push_back(curveOf(hole, shaping).points);
        }
        return Area::inside(std::move(loops), shaping);
    }
    if (profile.is("IFCARBITRARYOPENPROFILEDEF")) {
        return Area::along(curveOf(profile[IfcCenterLineProfileDef::Curve], shaping).points, shaping);
    }
    if (profile.is("IFCOPENCROSSPROFILEDEF")) {
        return crossProfile(profile, shaping);
    }
    if (profile.is("IFCCENTERLINEPROFILEDEF")) {
        return centreLineProfile(profile, shaping);
    }
    const Area centred = Area::inside(parametricLoops(profile, shaping), shaping);
    return centred.placed(frameOf(profile[IfcParameterizedProfileDef::Position]));
}

} // namespace

Area Area::inside(std::vector<std::vector<Vec3>> loops, const ShapeContext& shaping) {
    Area area;
    for (std::vector<Vec3>& loop : loops) {
        tidyLoop(loop, shaping.tolerance());
        const double size = std::ranges::all_of(loop, inRange) ? signedAreaOf(loop) : 0;
        const bool isOutline = area.points.empty();
        if (std::abs(size) <= shaping.tolerance() * shaping.tolerance()) {
            if (isOutline) {
                throw Error(Text::tr("a profile has no area"));
            }
            continue;
        }
        if ((size > 0) != isOutline) {
            std::reverse(loop.begin() + 1, loop.end());
        }
        area.points.insert(area.points.end(), loop.begin(), loop.end());
        area.loopEnds.push_back(static_cast<std::uint32_t>(area.points.size()));
    }
    return area;
}

Area Area::along(std::vector<Vec3> points, const ShapeContext& shaping) {
    const bool closed = tidyLoop(points, shaping.tolerance());
    if (points.size() < 2) {
        throw Error(Text::tr("a curve has no length"));
    }
    const auto count = static_cast<std::uint32_t>(points.size());
    return {std::move(points), {count}, !closed};
}

Area Area::placed(const Affine& frame) const {
    Area result = *this;
    std::ranges::for_each(result.points, [&](Vec3& point) { point = frame * point; });
    return result;
}

std::vector<Area> profileOf(const Entity& profile, ShapeContext& shaping) {
    const ShapeContext::Visit visit(shaping, profile);
    std::vector<Area> areas;
    if (profile.is("IFCCOMPOSITEPROFILEDEF")) {
        for (const Entity part : profile[IfcCompositeProfileDef::Profiles]) {
            std::ranges::move(profileOf(part, shaping), std::back_inserter(areas));
        }
    } else if (const bool mirrored = profile.is("IFCMIRROREDPROFILEDEF");
               mirrored || profile.is("IFCDERIVEDPROFILEDEF")) {
        const Affine frame = mirrored ? Affine::scale({-1, 1, 1}) : operatorOf(profile[IfcDerivedProfileDef::Operator]);
        for (const Area& area : profileOf(profile[IfcDerivedProfileDef::ParentProfile], shaping)) {
            areas.push_back(area.placed(frame));
        }
    } else {
        areas.push_back(simpleProfile(profile, shaping));
    }
    if (areas.empty()) {
        throw Error(Text::tr("a profile has no area"));
    }
    return areas;
}

} // namespace lariat::ifc
