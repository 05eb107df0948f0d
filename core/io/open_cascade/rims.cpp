#include "core/io/open_cascade/rims.h"

#include "core/io/import/brep/trim.h"
#include "core/mesh/triangulate.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <Poly_PolygonOnTriangulation.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>

namespace lariat::step {
namespace {

using Side = std::pair<int, int>; ///< two nodes, the lower first

/// Along its curve, whichever way a face runs it. They are those of a face that has been meshed, if there is one.
std::vector<Vec3> pointsOf(const TopoDS_Edge& edge, double deflection, double angle) {
    Handle(Poly_PolygonOnTriangulation) polygon;
    Handle(Poly_Triangulation) mesh;
    TopLoc_Location location;
    BRep_Tool::PolygonOnTriangulation(edge, polygon, mesh, location);
    std::vector<Vec3> points;
    if (!polygon.IsNull() && !mesh.IsNull()) {
        for (const int node : polygon->Nodes()) {
            points.push_back(toVec3(mesh->Node(node).Transformed(location).XYZ()));
        }
        return points;
    }
    const GCPnts_TangentialDeflection chords(BRepAdaptor_Curve(edge), angle, deflection);
    points.push_back(toVec3(BRep_Tool::Pnt(TopExp::FirstVertex(edge)).XYZ()));
    for (int i = 2; i < chords.NbPoints(); ++i) {
        points.push_back(toVec3(chords.Value(i).XYZ()));
    }
    points.push_back(toVec3(BRep_Tool::Pnt(TopExp::LastVertex(edge)).XYZ()));
    return points;
}

/// With the face on their left, as seen against its surface's normal.
std::vector<PointLoop> loopsOf(const TopoDS_Face& face, double deflection, double angle, PointPool& pool) {
    std::vector<PointLoop> loops;
    for (TopExp_Explorer wire(face.Oriented(TopAbs_FORWARD), TopAbs_WIRE); wire.More(); wire.Next()) {
        PointLoop loop;
        for (TopExp_Explorer each(wire.Current().Oriented(TopAbs_FORWARD), TopAbs_EDGE); each.More(); each.Next()) {
            const TopoDS_Edge& edge = TopoDS::Edge(each.Current());
            if (BRep_Tool::Degenerated(edge)) {
                continue;
            }
            PointLoop run = pool.addAll(pointsOf(edge, deflection, angle));
            if (edge.Orientation() == TopAbs_REVERSED) {
                std::ranges::reverse(run);
            }
            loop.insert(loop.end(), run.begin(), run.end() - 1);
        }
        if (wire.Current().Orientation() == TopAbs_REVERSED) {
            std::ranges::reverse(loop);
        }
        if (!loop.empty()) {
            loops.push_back(std::move(loop));
        }
    }
    return loops;
}

/// Wound as the widest loop, or about `normal` if that is not zero.
std::vector<Corners> spanned(std::vector<PointLoop> loops, const PointPool& pool, const Vec3& normal) {
    const auto normalOf = [&](const PointLoop& loop) {
        std::vector<Vec3> points;
        std::ranges::transform(loop, std::back_inserter(points), [&](std::uint32_t number) { return pool[number]; });
        return loopNormal(points);
    };
    std::swap(loops.front(),
              *std::ranges::max_element(loops, {}, [&](const PointLoop& loop) { return glm::length(normalOf(loop)); }));
    if (glm::dot(normalOf(loops.front()), normal) < 0) {
        std::ranges::reverse(loops.front());
    }
    PointLoop numbers;
    std::vector<Vec3> points;
    std::vector<std::uint32_t> loopEnds;
    for (const PointLoop& loop : loops) {
        for (const std::uint32_t number : loop) {
            numbers.push_back(number);
            points.push_back(pool[number]);
        }
        loopEnds.push_back(static_cast<std::uint32_t>(points.size()));
    }
    std::vector<std::uint32_t> places;
    triangulate(points, loopEnds, places);
    std::vector<Corners> triangles;
    for (std::size_t i = 0; i < places.size(); i += 3) {
        triangles.push_back({numbers[places[i]], numbers[places[i + 1]], numbers[places[i + 2]]});
    }
    return triangles;
}

std::optional<std::vector<Corners>> trimmed(const BRepAdaptor_Surface& surface, std::span<const PointLoop> loops,
                                            double deflection, PointPool& pool) {
    const SurfaceGrid::Function function = [&](double u, double v) { return toVec3(surface.Value(u, v).XYZ()); };
    const SurfaceGrid::Lines bounds{
        {{surface.FirstUParameter(), surface.LastUParameter()}, {surface.FirstVParameter(), surface.LastVParameter()}}};
    if (!std::ranges::all_of(bounds,
                             [](const auto& ends) { return ends[0] < ends[1] && inRange({ends[0], ends[1], 0}); })) {
        return std::nullopt;
    }
    const SurfaceGrid grid(function, fittingLines(function, bounds, deflection), 10 * Precision::Confusion());
    return trimSurface(grid, loops, 5 * deflection, pool, [](std::size_t) {});
}

} // namespace

bool isPerforated(const TopoDS_Shape& face) {
    constexpr int mostLoops = 50;
    return face.NbChildren() > mostLoops && BRepAdaptor_Surface(TopoDS::Face(face), false).GetType() == GeomAbs_Plane;
}

TopoDS_Shape withoutPerforated(const TopoDS_Shape& shape) {
    const BRep_Builder builder;
    TopoDS_Compound others;
    builder.MakeCompound(others);
    bool any = false;
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
        if (isPerforated(face.Current())) {
            any = true;
        } else {
            builder.Add(others, face.Current());
        }
    }
    return any ? TopoDS_Shape(others) : shape;
}

bool isMeshedToItsRim(const TopoDS_Face& face) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation)& mesh = BRep_Tool::Triangulation(face, location);
    if (mesh.IsNull() || mesh->NbTriangles() == 0) {
        return false;
    }
    std::vector<Side> sides; // with the rim's, each must come an even number of times
    const auto add = [&](int a, int b) {
        if (!mesh->Node(a).IsEqual(mesh->Node(b), 0)) {
            sides.emplace_back(std::minmax(a, b));
        }
    };
    for (int number = 1; number <= mesh->NbTriangles(); ++number) {
        const Poly_Triangle& triangle = mesh->Triangle(number);
        add(triangle(1), triangle(2));
        add(triangle(2), triangle(3));
        add(triangle(3), triangle(1));
    }
    for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next()) {
        const Handle(Poly_PolygonOnTriangulation)& polygon =
            BRep_Tool::PolygonOnTriangulation(TopoDS::Edge(edge.Current()), mesh, location);
        const bool bounds = edge.Current().Orientation() != TopAbs_INTERNAL && !polygon.IsNull();
        for (int i = 1; bounds && i < polygon->NbNodes(); ++i) {
            add(polygon->Node(i), polygon->Node(i + 1));
        }
    }
    std::ranges::sort(sides);
    for (std::size_t i = 0; i < sides.size(); i += 2) {
        if (i + 1 == sides.size() || sides[i] != sides[i + 1]) {
            return false;
        }
    }
    return true;
}

bool meshFromRim(const TopoDS_Face& face, std::uint32_t tag, double deflection, double angle, FaceMesh& facets) {
    PointPool pool(0);
    const std::vector<PointLoop> loops = loopsOf(face, deflection, angle, pool);
    if (loops.empty() || !std::ranges::all_of(pool.points(), [](const Vec3& point) { return inRange(point); })) {
        return false;
    }
    const BRepAdaptor_Surface whole(face, false);
    Vec3 normal(0.0);
    std::optional<std::vector<Corners>> triangles;
    if (whole.GetType() == GeomAbs_Plane) {
        const gp_Ax3 axes = whole.Plane().Position();
        normal = toVec3(axes.XDirection().Crossed(axes.YDirection()).XYZ());
    } else {
        triangles = trimmed(BRepAdaptor_Surface(face), loops, deflection, pool);
    }
    if (!triangles) {
        triangles = spanned(loops, pool, normal);
        facets.spannedFaces +=
            normal == Vec3(0.0) && boundsOf({pool.points(), {}}).diagonal() > 20 * deflection ? 1 : 0;
    }
    Polyhedron shape{pool.points(), {}};
    for (const Corners& corners : *triangles) {
        shape.triangles.push_back({corners, tag});
    }
    if (face.Orientation() == TopAbs_REVERSED) {
        reverse(shape);
        normal = -normal;
    }
    append(facets.shape, shape);
    facets.normals.resize(facets.shape.points.size(), glm::vec3(normal));
    return true;
}

} // namespace lariat::step
