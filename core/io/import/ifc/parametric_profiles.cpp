#include "core/io/import/ifc/parametric_profiles.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace lariat::ifc {
namespace {

using Loops = std::vector<std::vector<Vec3>>;

/// A profile's numbers, counted from the first after its position. Each profile is centred on its bounding box.
struct Sizes {
    Entity profile;
    Shaping& shaping;

    double operator[](std::size_t place) const { return at(place).number(); }
    [[nodiscard]] double optional(std::size_t place, double fallback = 0) const { return at(place).numberOr(fallback); }
    /// The rise of an optional angle, for each unit of run.
    [[nodiscard]] double slope(std::size_t place) const { return std::tan(shaping.radians(optional(place))); }
    [[nodiscard]] Value at(std::size_t place) const { return profile[3 + place]; }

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

std::vector<Vec3> ellipseLoop(double x, double y, Shaping& shaping) {
    return arcOf(Affine::scale({x, y, 1}), 0, 2 * std::numbers::pi, shaping).points;
}

Loops rectangle(const Sizes& sizes) {
    return {rectangleLoop(sizes[0], sizes[1], sizes.optional(2), sizes.shaping)};
}

Loops hollowRectangle(const Sizes& sizes) {
    const double walls = 2 * sizes[2];
    Loops loops{rectangleLoop(sizes[0], sizes[1], sizes.optional(4), sizes.shaping)};
    if (walls > 0 && walls < std::min(sizes[0], sizes[1])) {
        loops.push_back(rectangleLoop(sizes[0] - walls, sizes[1] - walls, sizes.optional(3), sizes.shaping));
    }
    return loops;
}

Loops circle(const Sizes& sizes) {
    return ringLoops(sizes[0], sizes[0] - sizes.optional(1), sizes.shaping);
}

Loops ellipse(const Sizes& sizes) {
    return {ellipseLoop(sizes[0], sizes[1], sizes.shaping)};
}

Loops trapezium(const Sizes& sizes) {
    const double bottom = sizes[0];
    const double top = sizes[1];
    const double y = sizes[2] / 2;
    const double shift = sizes[3];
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
    const double y = sizes[1] / 2;
    const double web = sizes[2] / 2;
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
    const Flange flange{sizes[0], sizes[3], sizes.optional(4), sizes.optional(5), sizes.slope(6)};
    return iShapeOf(sizes, flange, flange);
}

Loops asymmetricIShape(const Sizes& sizes) {
    const bool hasEdges = sizes.profile.attributes().size() > 12; // IFC2X3 ends with a centre of gravity in their place
    return iShapeOf(sizes, {sizes[0], sizes[3], sizes.optional(4), hasEdges ? sizes.optional(8) : 0, sizes.slope(9)},
                    {sizes[5], sizes.optional(6, sizes[3]), sizes.optional(7), sizes.optional(10), sizes.slope(11)});
}

/// Where the line x = `x0` + `xPerY`·y meets the line y = `y0` + `yPerX`·x.
Corner meeting(double x0, double xPerY, double y0, double yPerX, double radius) {
    const double x = (x0 + xPerY * y0) / (1 - xPerY * yPerX);
    return corner(x, y0 + yPerX * x, radius);
}

Loops lShape(const Sizes& sizes) {
    const double y = sizes[0] / 2;
    const double x = sizes.optional(1, sizes[0]) / 2;
    const double leg = sizes[2];
    const double edge = sizes.optional(4);
    const double slope = sizes.slope(5);
    return sizes.outline({corner(-x, -y), corner(x, -y), corner(x, leg - y - slope * x, edge),
                          meeting(leg - x, -slope, leg - y, -slope, sizes.optional(3)),
                          corner(leg - x - slope * y, y, edge), corner(-x, y)});
}

Loops tShape(const Sizes& sizes) {
    const double y = sizes[0] / 2;
    const double x = sizes[1] / 2;
    const double web = sizes[2] / 2;
    const double underside = y - sizes[3]; // halfway to the edge
    const double webSlope = sizes.slope(7);
    const double flangeSlope = sizes.slope(8);
    return sizes.symmetric({corner(web - webSlope * y, -y, sizes.optional(6)),
                            meeting(web, webSlope, underside - flangeSlope * x / 2, flangeSlope, sizes.optional(4)),
                            corner(x, underside + flangeSlope * x / 2, sizes.optional(5)), corner(x, y)},
                           leftToRight);
}

Loops uShape(const Sizes& sizes) {
    const double y = sizes[0] / 2;
    const double x = sizes[1] / 2;
    const double inside = sizes[2] - x;
    const double underside = y - sizes[3];
    const double slope = sizes.slope(6);
    return sizes.symmetric({corner(inside, underside + slope * inside, sizes.optional(4)),
                            corner(x, underside + slope * x, sizes.optional(5)), corner(x, y), corner(-x, y)},
                           topToBottom);
}

Loops cShape(const Sizes& sizes) {
    const double y = sizes[0] / 2;
    const double x = sizes[1] / 2;
    const double wall = sizes[2];
    const double lip = y - sizes[3];
    const double inner = sizes.optional(4);
    const double outer = inner > 0 ? inner + wall : 0;
    return sizes.symmetric({corner(wall - x, y - wall, inner), corner(x - wall, y - wall, inner), corner(x - wall, lip),
                            corner(x, lip), corner(x, y, outer), corner(-x, y, outer)},
                           topToBottom);
}

Loops zShape(const Sizes& sizes) {
    const double y = sizes[0] / 2;
    const double web = sizes[2] / 2;
    const double x = sizes[1] - web;
    const double flange = sizes[3] - y;
    return sizes.symmetric(
        {corner(-web, -y), corner(x, -y), corner(x, flange, sizes.optional(5)), corner(web, flange, sizes.optional(4))},
        halfTurn);
}

/// Adds the head to the right half of a rail's foot. Head and foot are thickest at the web.
Loops railOf(const Sizes& sizes, std::vector<Corner> half, double width, std::size_t headDepths) {
    const double y = sizes[0] / 2;
    const auto [thin, thick] = std::minmax({sizes[headDepths], sizes[headDepths + 1]});
    half.insert(half.end(), {corner(half.back().point.x, y - thick), corner(width / 2, y - thin),
                             corner(width / 2, y, sizes.optional(2))});
    return sizes.symmetric(half, leftToRight);
}

Loops craneRailA(const Sizes& sizes) {
    const double y = -sizes[0] / 2;
    std::array foot{sizes[8], sizes[9], sizes[10]};
    std::ranges::sort(foot);
    return railOf(sizes,
                  {corner(sizes[1] / 2, y), corner(sizes[1] / 2, y + foot[0]), corner(sizes[7] / 2, y + foot[1]),
                   corner(sizes[6] / 2, y + foot[2])},
                  sizes[3], 4);
}

Loops craneRailF(const Sizes& sizes) {
    const double y = -sizes[0] / 2;
    const auto [thin, thick] = std::minmax({sizes[6], sizes[7]});
    return railOf(sizes, {corner(sizes[1] / 2, y), corner(sizes[1] / 2, y + thin), corner(sizes[5] / 2, y + thick)},
                  sizes[1], 3);
}

} // namespace

Loops ringLoops(double radius, double inner, Shaping& shaping) {
    Loops loops{ellipseLoop(radius, radius, shaping)};
    if (inner > 0 && inner < radius) {
        loops.push_back(loops[0]); // with as many corners, the wall is as thick all round
        std::ranges::for_each(loops[1], [&](Vec3& point) { point *= inner / radius; });
    }
    return loops;
}

std::vector<Vec3> rectangleLoop(double width, double depth, double radius, Shaping& shaping) {
    const double x = width / 2;
    const double y = depth / 2;
    if (radius <= 0) {
        return {{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}};
    }
    return rounded(
        std::array{corner(-x, -y, radius), corner(x, -y, radius), corner(x, y, radius), corner(-x, y, radius)}, true,
        shaping);
}

Loops parametricLoops(const Entity& profile, Shaping& shaping) {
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
