#include "core/io/open_cascade/open_cascade.h"
#include "core/io/open_cascade/rims.h"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <Standard_ErrorHandler.hxx>
#include <Standard_OutOfMemory.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>

namespace lariat::step {
namespace {

/// At a pole or an apex, where a surface has no normal, it is that a little way toward `inside`.
Vec3 normalAt(const BRepAdaptor_Surface& surface, const gp_XY& place, const gp_XY& inside) {
    for (const gp_XY& at : {place, place + (inside - place) * 1e-3}) {
        gp_Pnt point;
        gp_Vec alongU;
        gp_Vec alongV;
        surface.D1(at.X(), at.Y(), point, alongU, alongV);
        const Vec3 normal = toVec3(alongU.Crossed(alongV).XYZ());
        if (glm::length(normal) > 1e-7 * (alongU.SquareMagnitude() + alongV.SquareMagnitude())) {
            return glm::normalize(normal);
        }
    }
    return Vec3(0.0);
}

void addFaceMesh(const TopoDS_Face& face, std::uint32_t tag, FaceMesh& facets) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation)& mesh = BRep_Tool::Triangulation(face, location);
    std::vector<Vec3>& points = facets.shape.points;
    const auto first = static_cast<std::uint32_t>(points.size());
    for (int node = 1; node <= mesh->NbNodes(); ++node) {
        points.push_back(toVec3(mesh->Node(node).Transformed(location).XYZ()));
    }
    facets.normals.resize(points.size(), glm::vec3(0));

    const BRepAdaptor_Surface surface(face, false);
    const bool reversed = face.Orientation() == TopAbs_REVERSED;
    for (int number = 1; number <= mesh->NbTriangles(); ++number) {
        std::array<int, 3> nodes{};
        mesh->Triangle(number).Get(nodes[0], nodes[reversed ? 2 : 1], nodes[reversed ? 1 : 2]);
        const std::array corners{first + nodes[0] - 1, first + nodes[1] - 1, first + nodes[2] - 1};
        const auto [a, b, c] = corners;
        if (points[a] == points[b] || points[b] == points[c] || points[c] == points[a]) { // at a pole
            continue;
        }
        const gp_XY middle =
            (mesh->UVNode(nodes[0]).XY() + mesh->UVNode(nodes[1]).XY() + mesh->UVNode(nodes[2]).XY()) / 3;
        for (std::size_t i = 0; i < 3; ++i) {
            if (glm::vec3& normal = facets.normals[corners[i]]; normal == glm::vec3(0)) {
                normal = normalAt(surface, mesh->UVNode(nodes[i]).XY(), middle) * (reversed ? -1.0 : 1.0);
            }
        }
        facets.shape.triangles.push_back({corners, tag});
    }
}

/// Nothing but Open CASCADE's mending turns a solid outward, which one with perforated faces has not had.
void turnOutward(FaceMesh& facets) {
    if (facets.volume && facets.lostFaces == 0 && signedVolume(facets.shape) < 0) {
        reverse(facets.shape);
        std::ranges::transform(facets.normals, facets.normals.begin(), std::negate());
    }
}

} // namespace

bool survives(const std::function<void()>& work) {
    try {
        OCC_CATCH_SIGNALS
        work();
        return true;
    } catch (const Standard_OutOfMemory&) {
        throw std::bad_alloc();
    } catch (const Standard_Failure&) {
        return false;
    }
}

double diagonalOf(const TopoDS_Shape& shape) {
    Bnd_Box box;
    BRepBndLib::Add(shape, box, false);
    box.SetGap(0);
    return box.IsVoid() || !box.HasFinitePart() ? 0 : std::sqrt(box.FinitePart().SquareExtent());
}

FaceMesh faceMeshOf(const Exact& body, const Fineness& fineness, const Report& report) {
    FaceMesh facets;
    survives([&] {
        const double size = diagonalOf(body.shape);
        const double asked = fineness.deviation.value_or(fineness.share * size);
        facets.tooFine = asked < Fineness::leastShare * size;
        IMeshTools_Parameters parameters;
        // Open CASCADE bounds each of a surface's two directions, and where both curve their errors add up.
        parameters.Deflection = std::max(std::max(asked, Fineness::leastShare * size) / 2, Precision::Confusion());
        facets.deviation = 2 * parameters.Deflection;
        parameters.Angle = fineness.angle;
        parameters.InParallel = true;
        Stretch stretch(report, 0.5, 1);
        const BRepMesh_IncrementalMesh mesher(withoutPerforated(body.shape), parameters, stretch.Start());
    });

    survives([&] {
        GProp_GProps surface;
        BRepGProp::SurfaceProperties(body.shape, surface);
        facets.area = surface.Mass();
        if (TopExp_Explorer(body.shape, TopAbs_SOLID).More()) {
            GProp_GProps solid;
            BRepGProp::VolumeProperties(body.shape, solid);
            facets.volume = std::abs(solid.Mass());
        }
    });

    NumbersOfShapes tags;
    for (std::size_t tag = 0; tag < body.faces.size(); ++tag) {
        facets.lostFaces += TopExp_Explorer(body.faces[tag], TopAbs_FACE).More() ? 0 : 1;
        for (TopExp_Explorer face(body.faces[tag], TopAbs_FACE); face.More(); face.Next()) {
            tags.Bind(face.Current(), static_cast<int>(tag));
        }
    }
    for (TopExp_Explorer face(body.shape, TopAbs_FACE); face.More(); face.Next()) { // only here are they turned rightly
        const int* const tag = tags.Seek(face.Current());
        bool added = false;
        survives([&] {
            if (const TopoDS_Face& each = TopoDS::Face(face.Current()); isMeshedToItsRim(each)) {
                addFaceMesh(each, tag != nullptr ? *tag : 0, facets);
                added = true;
            } else if (facets.deviation > 0) {
                added = meshFromRim(each, tag != nullptr ? *tag : 0, facets.deviation / 2, fineness.angle, facets);
            }
        });
        facets.lostFaces += added ? 0 : 1;
    }
    facets.normals.resize(facets.shape.points.size(), glm::vec3(0));
    turnOutward(facets);
    return facets;
}

} // namespace lariat::step
