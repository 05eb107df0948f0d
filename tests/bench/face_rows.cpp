#include "core/operations/faces.h"
#include "core/select/faces/face_frustum.h"
#include "core/select/faces/select_faces.h"
#include "core/select/faces/spreading.h"
#include "core/select/select.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

namespace lariat::bench {
namespace {

/// Hills of ten million triangles, as a scan has them.
SceneData scannedHills() {
    MeshData mesh = test::sheetMesh(100, 2000, 2500);
    for (glm::vec3& position : mesh.positions) {
        position.z = 4 * std::sin(position.x / 5) * std::cos(position.y / 7);
    }
    SceneData scene;
    test::addObject(scene, "Hills", std::move(mesh));
    return scene;
}

/// Projects the centre of every triangle.
IdSet centresIn(const MeshData& mesh, const View& view, const Rect& rect) {
    IdSet faces = IdSet::withRoom(faceLimit(mesh));
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        if (rect.contains(view.project(centreOfFace(mesh, first)))) {
            faces.insert(faceAt(first));
        }
    });
    return faces;
}

Polygon ovalIn(const Rect& rect) {
    Polygon oval;
    for (int i = 0; i < 200; ++i) {
        const double angle = glm::radians(1.8 * i);
        oval.points.push_back(rect.centre() + Vec2(std::cos(angle), std::sin(angle)) * rect.size() / 2.0);
    }
    return oval;
}

} // namespace

void faceRows() {
    heading("Faces of one mesh of ten million triangles; the marquee holds two million");
    const SceneIndex index{Scene(scannedHills())};
    const Scene& scene = index.scene();
    const View view({.eye = {0, -110, 90}, .up = {0, 0, 1}, .nearDepth = 1}, viewport);
    const Rect rect{{700, 400}, {1220, 680}};
    const Rectangle marquee{rect.min, rect.max};
    Progress progress;

    IdSet centres;
    const double pass = bestOf(3, [&] { centres = centresIn(scene.geometry(0).data(), view, rect); });
    const auto select = [&](const std::string& work, const Region& region, const SelectOptions& options, double goal) {
        FaceSet faces;
        const double ms =
            bestOf(goal > 0 ? 5 : 1, [&] { faces = selectFaces(index, {view, region, options}, progress); });
        row(work, ms, "projecting every centre", pass, goal);
        return faces;
    };
    const FaceSet touched = select("Marquee", marquee, {}, 0.25);
    const FaceSet enclosed = select("Marquee, enclosing", marquee, {.rule = Rule::Enclose}, 0.25);
    const FaceSet projected = select("Marquee, projected", marquee, {Mode::Projected}, 0.25);
    const FaceSet boxes = select("Marquee, by boxes", marquee, {.test = TestShape::Box}, 0.5);
    const FaceSet spheres = select("Marquee, by spheres", marquee, {.test = TestShape::Sphere}, 0.5);
    const FaceSet lassoed = select("Lasso of 200 points", ovalIn(rect), {}, 0.5);
    const FaceSet seen = select("Marquee in visible mode, on release", marquee, {Mode::Visible}, 0);
    require(projected.of(0).ids() == centres && std::lround(centres.size() / 1e6) == 2, "the projected faces");
    require((enclosed - projected).empty() && (projected - touched).empty() && (touched - boxes).empty() &&
                (boxes - spheres).empty() && (lassoed - touched).empty() && (seen - touched).empty(),
            "the order of the tests");

    row("Grow them",
        bestOf(1, [&] { require(grownFaces(scene, touched, progress).size() > touched.size(), "growing"); }));
    row("Flood the whole mesh", bestOf(1, [&] {
            require(floodedFaces(scene, touched, Flood::ToCrease, 30, progress).size() == 10'000'000, "flooding");
        }));
    row("Delete them, and index the rest",
        bestOf(1, [&] { prepareAssets(deleteFaces(scene, touched, progress).patch.additions, {}); }));
}

} // namespace lariat::bench
