#include "core/io/import/ifc/shapes/profiles.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace lariat::ifc {
namespace {

using Loops = std::vector<std::vector<Vec3>>;

/// A profile's numbers. Each profile is centred on its bounding box.
struct Sizes {
    Entity profile;
    ShapeContext& shaping;

    double operator[](auto attribute) const { return profile[attribute].number(); }
    [[nodiscard]] double optional(auto attribute, double fallback = 0) const {
        return profile[attribute].numberOr(fallback);
    }
    /// The rise of an optional angle, for each unit of run.
    [[nodiscard]] double slope(auto attribute) const { return std::tan(shaping.radians(optional(attribute))); }

    [[nodiscard]] Loops outline(const std::vector<Corner>& corners) const { return {rounded(corners, true, shaping)}; }
    /// The outline of which `half` is one half, and `half` scaled by `flip` the other.
    [[nodiscard]] Loops symmetric(std::vector<Corner> half, const Vec3& flip) const {
        const std::size_t count = half.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Corner twin = half[flip.x * flip.y < 0 ? count - 1 - i : i];
            half.push_back({twin.point * flip, twin.radius});
        }
        return outline(half);
    }
};

constexpr Vec3 leftToRight(-1, 1, 1);
constexpr Vec3 topToBottom(1, -1, 1);
constexpr Vec3 halfTurn(-1, -1, 1);

Corner corner(double x, double y, double radius = 0) {
    return {{x, y, 0}, radius};
}

std::vector<Vec3> ellipseLoop(double x, double y, ShapeContext& shaping) {
    return arcOf(Affine::scale({x, y, 1}), 0, 2 * std::numbers::pi, shaping).points;
}

Loops rectangle(const Sizes& sizes) {
    using enum IfcRoundedRectangleProfileDef;
    return {rectangleLoop(sizes[XDim], sizes[YDim], sizes.optional(RoundingRadius), sizes.shaping)};
}

Loops hollowRectangle(const Sizes& sizes) {
    using enum IfcRectangleHollowProfileDef;
    const double walls = 2 * sizes[WallThickness];
    Loops loops{rectangleLoop(sizes[XDim], sizes[YDim], sizes.optional(OuterFilletRadius), sizes.shaping)};
    if (walls > 0 && walls < std::min(sizes[XDim], sizes[YDim])) {
        loops.push_back(
            rectangleLoop(sizes[XDim] - walls, sizes[YDim] - walls, sizes.optional(InnerFilletRadius), sizes.shaping));
    }
    return loops;
}

Loops circle(const Sizes& sizes) {
    using enum IfcCircleHollowProfileDef;
    return ringLoops(sizes[Radius], sizes[Radius] - sizes.optional(WallThickness), sizes.shaping);
}

Loops ellipse(const Sizes& sizes) {
    using enum IfcEllipseProfileDef;
    return {ellipseLoop(sizes[SemiAxis1], sizes[SemiAxis2], sizes.shaping)};
}

Loops trapezium(const Sizes& sizes) {
    using enum IfcTrapeziumProfileDef;
    const double bottom = sizes[BottomXDim];
    const double top = sizes[TopXDim];
    const double y = sizes[YDim] / 2;
    const double shift = sizes[TopXOffset];
    const double left = -(std::min(0.0, shift) + std::max(bottom, shift + top)) / 2;
    return sizes.outline(
        {corner(left, -y), corner(left + bottom, -y), corner(left + shift + top, y), corner(left + shift, y)});
}

struct Flange {
    double width;
    double thickness; ///< midway between the web and the edge
    double fillet;
    double edgeRadius;
    double slope;
};

Loops iShapeOf(const Sizes& sizes, const Flange& bottom, const Flange& top) {
    using enum IfcIShapeProfileDef;
    const double y = sizes[OverallDepth] / 2;
    const double web = sizes[WebThickness] / 2;
    const auto rightHalf = [&](const Flange& flange, double side) {
        const double x = flange.width / 2;
        const double rise = flange.slope * (x - web) / 2;
        return std::vector{corner(x, side * y), corner(x, side * (y - flange.thickness + rise), flange.edgeRadius),
                           corner(web, side * (y - flange.thickness - rise), flange.fillet)};
    };
    std::vector<Corner> half = rightHalf(bottom, -1);
    std::ranges::reverse_copy(rightHalf(top, 1), std::back_inserter(half));
    return sizes.symmetric(half, leftToRight);
}

Loops iShape(const Sizes& sizes) {
    using enum IfcIShapeProfileDef;
    const Flange flange{sizes[OverallWidth], sizes[FlangeThickness], sizes.optional(FilletRadius),
                        sizes.optional(FlangeEdgeRadius), sizes.slope(FlangeSlope)};
    return iShapeOf(sizes, flange, flange);
}

Loops asymmetricIShape(const Sizes& sizes) {
    using enum IfcAsymmetricIShapeProfileDef;
    return iShapeOf(sizes,
                    {sizes[BottomFlangeWidth], sizes[BottomFlangeThickness], sizes.optional(BottomFlangeFilletRadius),
                     bottomFlangeEdgeRadiusOf(sizes.profile).numberOr(0), sizes.slope(BottomFlangeSlope)},
                    {sizes[TopFlangeWidth], sizes.optional(TopFlangeThickness, sizes[BottomFlangeThickness]),
                     sizes.optional(TopFlangeFilletRadius), sizes.optional(TopFlangeEdgeRadius),
                     sizes.slope(TopFlangeSlope)});
}

/// Where the line x = `x0` + `xPerY`·y meets the line y = `y0` + `yPerX`·x.
Corner meeting(double x0, double xPerY, double y0, double yPerX, double radius) {
    const double x = (x0 + xPerY * y0) / (1 - xPerY * yPerX);
    return corner(x, y0 + yPerX * x, radius);
}

Loops lShape(const Sizes& sizes) {
    using enum IfcLShapeProfileDef;
    const double y = sizes[Depth] / 2;
    const double x = sizes.optional(Width, sizes[Depth]) / 2;
    const double leg = sizes[Thickness];
    const double edge = sizes.optional(EdgeRadius);
    const double slope = sizes.slope(LegSlope);
    return sizes.outline({corner(-x, -y), corner(x, -y), corner(x, leg - y - slope * x, edge),
                          meeting(leg - x, -slope, leg - y, -slope, sizes.optional(FilletRadius)),
                          corner(leg - x - slope * y, y, edge), corner(-x, y)});
}

Loops tShape(const Sizes& sizes) {
    using enum IfcTShapeProfileDef;
    const double y = sizes[Depth] / 2;
    const double x = sizes[FlangeWidth] / 2;
    const double web = sizes[WebThickness] / 2;
    const double underside = y - sizes[FlangeThickness]; // halfway to the edge
    const double webSlope = sizes.slope(WebSlope);
    const double flangeSlope = sizes.slope(FlangeSlope);
    return sizes.symmetric(
        {corner(web - webSlope * y, -y, sizes.optional(WebEdgeRadius)),
         meeting(web, webSlope, underside - flangeSlope * x / 2, flangeSlope, sizes.optional(FilletRadius)),
         corner(x, underside + flangeSlope * x / 2, sizes.optional(FlangeEdgeRadius)), corner(x, y)},
        leftToRight);
}

Loops uShape(const Sizes& sizes) {
    using enum IfcUShapeProfileDef;
    const double y = sizes[Depth] / 2;
    const double x = sizes[FlangeWidth] / 2;
    const double inside = sizes[WebThickness] - x;
    const double underside = y - sizes[FlangeThickness];
    const double slope = sizes.slope(FlangeSlope);
    return sizes.symmetric({corner(inside, underside + slope * inside, sizes.optional(FilletRadius)),
                            corner(x, underside + slope * x, sizes.optional(EdgeRadius)), corner(x, y), corner(-x, y)},
                           topToBottom);
}

Loops cShape(const Sizes& sizes) {
    using enum IfcCShapeProfileDef;
    const double y = sizes[Depth] / 2;
    const double x = sizes[Width] / 2;
    const double wall = sizes[WallThickness];
    const double lip = y - sizes[Girth];
    const double inner = sizes.optional(InternalFilletRadius);
    const double outer = inner > 0 ? inner + wall : 0;
    return sizes.symmetric({corner(wall - x, y - wall, inner), corner(x - wall, y - wall, inner), corner(x - wall, lip),
                            corner(x, lip), corner(x, y, outer), corner(-x, y, outer)},
                           topToBottom);
}

Loops zShape(const Sizes& sizes) {
    using enum IfcUShapeProfileDef;
    const double y = sizes[Depth] / 2;
    const double web = sizes[WebThickness] / 2;
    const double x = sizes[FlangeWidth] - web;
    const double flange = sizes[FlangeThickness] - y;
    return sizes.symmetric({corner(-web, -y), corner(x, -y), corner(x, flange, sizes.optional(EdgeRadius)),
                            corner(web, flange, sizes.optional(FilletRadius))},
                           halfTurn);
}

/// Adds the head to the right half of a rail's foot. Head and foot are thickest at the web.
template <class Rail>
Loops railOf(const Sizes& sizes, std::vector<Corner> half) {
    const double y = sizes[Rail::OverallHeight] / 2;
    const double width = sizes[Rail::HeadWidth];
    const auto [thin, thick] = std::minmax({sizes[Rail::HeadDepth2], sizes[Rail::HeadDepth3]});
    half.insert(half.end(), {corner(half.back().point.x, y - thick), corner(width / 2, y - thin),
                             corner(width / 2, y, sizes.optional(Rail::Radius))});
    return sizes.symmetric(half, leftToRight);
}

Loops craneRailA(const Sizes& sizes) {
    using enum IfcCraneRailAShapeProfileDef;
    const double y = -sizes[OverallHeight] / 2;
    std::array foot{sizes[BaseDepth1], sizes[BaseDepth2], sizes[BaseDepth3]};
    std::ranges::sort(foot);
    return railOf<IfcCraneRailAShapeProfileDef>(
        sizes, {corner(sizes[BaseWidth2] / 2, y), corner(sizes[BaseWidth2] / 2, y + foot[0]),
                corner(sizes[BaseWidth4] / 2, y + foot[1]), corner(sizes[WebThickness] / 2, y + foot[2])});
}

Loops craneRailF(const Sizes& sizes) {
    using enum IfcCraneRailFShapeProfileDef;
    const double y = -sizes[OverallHeight] / 2;
    const auto [thin, thick] = std::minmax({sizes[BaseDepth1], sizes[BaseDepth2]});
    return railOf<IfcCraneRailFShapeProfileDef>(sizes, {corner(sizes[HeadWidth] / 2, y),
                                                        corner(sizes[HeadWidth] / 2, y + thin),
                                                        corner(sizes[WebThickness] / 2, y + thick)});
}

} // namespace

Loops ringLoops(double radius, double inner, ShapeContext& shaping) {
    Loops loops{ellipseLoop(radius, radius, shaping)};
    if (inner > 0 && inner < radius) {
        loops.push_back(loops[0]); // with as many corners, the wall is as thick all round
        std::ranges::for_each(loops[1], [&](Vec3& point) { point *= inner / radius; });
    }
    return loops;
}

std::vector<Vec3> rectangleLoop(double width, double depth, double radius, ShapeContext& shaping) {
    const double x = width / 2;
    const double y = depth / 2;
    if (radius <= 0) {
        return {{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}};
    }
    return rounded(
        std::array{corner(-x, -y, radius), corner(x, -y, radius), corner(x, y, radius), corner(-x, y, radius)}, true,
        shaping);
}

Loops parametricLoops(const Entity& profile, ShapeContext& shaping) {
    static const std::map<std::string_view, Loops (*)(const Sizes&)> readers{
        {"IFCASYMMETRICISHAPEPROFILEDEF", asymmetricIShape},
        {"IFCCIRCLEHOLLOWPROFILEDEF", circle},
        {"IFCCIRCLEPROFILEDEF", circle},
        {"IFCCRANERAILASHAPEPROFILEDEF", craneRailA},
        {"IFCCRANERAILFSHAPEPROFILEDEF", craneRailF},
        {"IFCCSHAPEPROFILEDEF", cShape},
        {"IFCELLIPSEPROFILEDEF", ellipse},
        {"IFCISHAPEPROFILEDEF", iShape},
        {"IFCLSHAPEPROFILEDEF", lShape},
        {"IFCRECTANGLEHOLLOWPROFILEDEF", hollowRectangle},
        {"IFCRECTANGLEPROFILEDEF", rectangle},
        {"IFCROUNDEDRECTANGLEPROFILEDEF", rectangle},
        {"IFCTRAPEZIUMPROFILEDEF", trapezium},
        {"IFCTSHAPEPROFILEDEF", tShape},
        {"IFCUSHAPEPROFILEDEF", uShape},
        {"IFCZSHAPEPROFILEDEF", zShape},
    };
    const auto reader = readers.find(profile.type());
    if (reader == readers.end()) {
        throw unsupported(profile);
    }
    return reader->second({profile, shaping});
}

} // namespace lariat::ifc
