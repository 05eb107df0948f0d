#include "core/io/import/ifc/shapes/advanced_brep_surfaces.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/shapes/profiles.h"
#include "core/io/import/ifc/shapes/spline.h"

#include <numbers>

namespace lariat::ifc {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;

/// What a `SurfaceGrid` is made of.
struct Parametric {
    SurfaceGrid::Function function;
    SurfaceGrid::Lines lines;
    std::array<bool, 2> isAngle{};
};

std::vector<double> evenLines(double from, double to, std::size_t cells) {
    std::vector<double> lines;
    for (std::size_t i = 0; i <= cells; ++i) {
        lines.push_back(std::lerp(from, to, static_cast<double>(i) / static_cast<double>(cells)));
    }
    return lines;
}

std::vector<double> angleLines(double radius, ShapeContext& shaping, double from = 0, double to = wholeTurn) {
    return evenLines(from, to, shaping.chords(radius, to - from));
}

/// The least and greatest measure of `points` along `direction`.
std::pair<double, double> extentAlong(std::span<const Vec3> points, const Vec3& direction) {
    std::pair extent(points.empty() ? 0 : infinity, points.empty() ? 0 : -infinity);
    for (const Vec3& point : points) {
        const double along = glm::dot(point, direction);
        extent = {std::min(extent.first, along), std::max(extent.second, along)};
    }
    return extent;
}

double surfaceRadius(const Value& radius) {
    if (!(radius.number() > 0 && radius.number() < largestCoordinate)) {
        throw Error(Text::tr("a radius is zero, negative or past the limit"));
    }
    return radius.number();
}

Parametric planeSurface(const Entity& surface) {
    return {[frame = frameOf(surface[IfcElementarySurface::Position])](double u, double v) {
                return frame * Vec3(u, v, 0);
            },
            {{{0, 1}, {0, 1}}}};
}

Parametric cylinderSurface(const Entity& surface, std::span<const Vec3> reach, ShapeContext& shaping) {
    const Affine frame = frameOf(surface[IfcElementarySurface::Position]);
    const double radius = surfaceRadius(surface[IfcCylindricalSurface::Radius]);
    const auto [low, high] = extentAlong(reach, frame.linear[2]);
    const double base = glm::dot(frame.translation, frame.linear[2]);
    return {[=](double u, double v) { return frame * Vec3(radius * std::cos(u), radius * std::sin(u), v); },
            {angleLines(radius, shaping), {low - base, high - base + shaping.tolerance()}},
            {true, false}};
}

/// A torus, or a sphere, which is the outer half of one with no major radius.
Parametric roundSurface(const Entity& surface, ShapeContext& shaping) {
    const bool sphere = surface.is("IFCSPHERICALSURFACE");
    const double major = sphere ? 0 : surfaceRadius(surface[IfcToroidalSurface::MajorRadius]);
    const double minor =
        surfaceRadius(sphere ? surface[IfcCylindricalSurface::Radius] : surface[IfcToroidalSurface::MinorRadius]);
    const double toAxis = std::acos(-std::min(major / minor, 1.0)); // half a turn, unless the tube meets the axis
    return {[=, frame = frameOf(surface[IfcElementarySurface::Position])](double u, double v) {
                const double out = major + minor * std::cos(v);
                return frame * Vec3(out * std::cos(u), out * std::sin(u), minor * std::sin(v));
            },
            {angleLines(major + minor, shaping), angleLines(minor, shaping, -toAxis, toAxis)},
            {true, true}};
}

/// The points of an IfcSweptSurface's curve. A closed one ends where it starts.
std::vector<Vec3> sweptCurveOf(const Entity& surface, ShapeContext& shaping) {
    // Revit draws the curve in space, not in the profile's plane, and may call an open one closed.
    const Entity profile = surface[IfcSurfaceOfLinearExtrusion::SweptCurve];
    Area curve = profile.type().starts_with("IFCARBITRARY")
                     ? Area::along(curveOf(profile[IfcCenterLineProfileDef::Curve], shaping).points, shaping)
                     : profileOf(profile, shaping).front();
    curve.points.resize(curve.loopEnds.front());
    if (!curve.open) {
        curve.points.push_back(curve.points.front());
    }
    return std::move(curve.points);
}

/// The parameter counts the points.
Vec3 pointAlong(std::span<const Vec3> points, double parameter) {
    const std::size_t first = std::min(static_cast<std::size_t>(parameter), points.size() - 2);
    return glm::mix(points[first], points[first + 1], parameter - static_cast<double>(first));
}

std::vector<double> linesThrough(std::span<const Vec3> points) {
    return evenLines(0, static_cast<double>(points.size() - 1), points.size() - 1);
}

Parametric extrudedSurface(const Entity& surface, std::span<const Vec3> reach, ShapeContext& shaping) {
    const Affine frame = frameOf(surface[IfcSurfaceOfLinearExtrusion::Position]);
    const Vec3 direction =
        frame.linear * directionOr(surface[IfcSurfaceOfLinearExtrusion::ExtrudedDirection], unitAxis(2));
    std::vector<Vec3> curve = sweptCurveOf(surface, shaping);
    for (Vec3& point : curve) { // slid along the sweep until it is square to it
        point = frame * point;
        point -= direction * glm::dot(point, direction);
    }
    const auto [low, high] = extentAlong(reach, direction);
    return {[=](double u, double v) { return pointAlong(curve, u) + direction * v; },
            {linesThrough(curve), {low, high + shaping.tolerance()}}};
}

Parametric revolvedSurface(const Entity& surface, ShapeContext& shaping) {
    const Affine axis = frameOf(surface[IfcSurfaceOfRevolution::AxisPosition]);
    std::vector<Vec3> curve = sweptCurveOf(surface, shaping);
    double radius = 0;
    for (Vec3& point : curve) {
        point = (point - axis.translation) * axis.linear;
        radius = std::max(radius, glm::length(Vec2(point)));
    }
    return {[curve, frame = frameOf(surface[IfcSurfaceOfRevolution::Position]) * axis](double u, double v) {
                const Vec3 p = pointAlong(curve, v);
                return frame * Vec3(p.x * std::cos(u) - p.y * std::sin(u), p.x * std::sin(u) + p.y * std::cos(u), p.z);
            },
            {angleLines(radius, shaping), linesThrough(curve)}};
}

Parametric splineSurface(const Entity& surface, ShapeContext& shaping) {
    using enum IfcRationalBSplineSurfaceWithKnots;
    std::vector<std::vector<glm::dvec4>> rows;
    const Value weights = surface[WeightsData];
    auto rowWeights = weights.begin();
    for (const Value& row : surface[ControlPointsList]) {
        const bool weighted = rowWeights != weights.end();
        rows.push_back(weightedPoints(row, weighted ? *rowWeights : Value()));
        shaping.spend(16 * rows.back().size());
        if (rows.back().size() != rows.front().size()) {
            throw Error(Text::tr("a B-spline's rows differ in length"));
        }
        if (weighted) {
            ++rowWeights;
        }
    }
    const Knots us(surface[UDegree], surface[UMultiplicities], surface[UKnots], rows.size());
    const Knots vs(surface[VDegree], surface[VMultiplicities], surface[VKnots], rows.front().size());
    std::vector<glm::dvec4> column(rows.size());
    const SurfaceGrid::Function function = [=, &shaping](double u, double v) mutable {
        shaping.spend((us.degree() + 1) * vs.degree() * vs.degree() / 256);
        for (std::size_t row = us.firstControl(u), last = row + us.degree(); row <= last; ++row) {
            column[row] = vs.blend(rows[row], v);
        }
        const glm::dvec4 weighted = us.blend(column, u);
        return Vec3(weighted) / weighted.w;
    };
    return {function, fittingLines(function, {us.breaks(), vs.breaks()}, shaping.deflection())};
}

bool isPartOfSurface(const Entity& surface) {
    return surface.is("IFCRECTANGULARTRIMMEDSURFACE") || surface.type().starts_with("IFCCURVEBOUNDED");
}

/// All of the surface that `surface` is, or is a part of.
Parametric parametricOf(const Entity& surface, std::span<const Vec3> reach, ShapeContext& shaping) {
    if (isPartOfSurface(surface)) {
        const ShapeContext::Visit visit(shaping, surface[IfcCurveBoundedPlane::BasisSurface]);
        return parametricOf(surface[IfcCurveBoundedPlane::BasisSurface], reach, shaping);
    }
    if (surface.is("IFCPLANE")) {
        return planeSurface(surface);
    }
    if (surface.is("IFCCYLINDRICALSURFACE")) {
        return cylinderSurface(surface, reach, shaping);
    }
    if (surface.isAnyOf({"IFCSPHERICALSURFACE", "IFCTOROIDALSURFACE"})) {
        return roundSurface(surface, shaping);
    }
    if (surface.is("IFCSURFACEOFLINEAREXTRUSION")) {
        return extrudedSurface(surface, reach, shaping);
    }
    if (surface.is("IFCSURFACEOFREVOLUTION")) {
        return revolvedSurface(surface, shaping);
    }
    if (surface.type().ends_with("BSPLINESURFACEWITHKNOTS")) {
        return splineSurface(surface, shaping);
    }
    throw unsupported(surface);
}

SurfaceGrid gridFrom(Parametric surface, ShapeContext& shaping) {
    const std::size_t nodes = surface.lines[0].size() * surface.lines[1].size();
    if (nodes > 1'000'000) {
        throw Error(Text::tr("a surface is past the limit of a million points"));
    }
    shaping.spend(nodes / 4);
    return {std::move(surface.function), std::move(surface.lines), 50 * shaping.tolerance()};
}

} // namespace

bool isPlane(const Entity& surface, ShapeContext& shaping) {
    const ShapeContext::Visit visit(shaping, surface);
    return isPartOfSurface(surface) ? isPlane(surface[IfcCurveBoundedPlane::BasisSurface], shaping)
                                    : surface.is("IFCPLANE");
}

SurfaceGrid gridOf(const Entity& surface, std::span<const Vec3> reach, ShapeContext& shaping) {
    return gridFrom(parametricOf(surface, reach, shaping), shaping);
}

SurfaceGrid patchGridOf(const Entity& surface, ShapeContext& shaping) {
    Parametric whole = parametricOf(surface, {}, shaping);
    if (!surface.is("IFCRECTANGULARTRIMMEDSURFACE")) {
        return gridFrom(std::move(whole), shaping);
    }
    if (const Entity basis = surface[IfcRectangularTrimmedSurface::BasisSurface];
        basis.type().starts_with("IFCSURFACEOF") || isPartOfSurface(basis)) {
        throw unsupported(basis); // its parameters are not kept
    }
    using enum IfcRectangularTrimmedSurface;
    for (int axis = 0; axis < 2; ++axis) {
        double from = surface[axis == 0 ? U1 : V1].number();
        double to = surface[axis == 0 ? U2 : V2].number();
        std::vector<double>& lines = whole.lines[axis];
        if (whole.isAngle[axis]) {
            const double sense = surface[axis == 0 ? Usense : Vsense].isFalse() ? -1 : 1;
            const double turn = std::fmod(shaping.radians(to - from) * sense, wholeTurn);
            const double sweep = turn < 1e-5 ? turn + wholeTurn : turn;
            from = shaping.radians(from);
            const double cells = std::clamp(std::ceil(sweep / (lines[1] - lines[0]) - 1e-4), 1.0, 1440.0);
            lines = evenLines(from, from + sweep * sense, std::isnan(cells) ? 1 : static_cast<std::size_t>(cells));
        } else {
            lines = {lines.begin() + 1, lines.end() - 1};
            std::erase_if(lines, [&](double line) { return line <= std::min(from, to) || line >= std::max(from, to); });
            lines.insert(lines.begin(), std::min(from, to));
            lines.push_back(std::max(from, to));
        }
    }
    return gridFrom(std::move(whole), shaping);
}

} // namespace lariat::ifc
