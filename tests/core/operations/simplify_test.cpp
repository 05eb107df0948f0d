#include "core/mesh/reshape.h"
#include "core/mesh/vertices.h"
#include "core/operations/simplify.h"
#include "core/scene/measure.h"
#include "tests/support/distance.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

SceneData sceneOf(MeshData mesh, const Affine& local = {}) {
    SceneData data;
    addObject(data, "Shape", std::move(mesh), local);
    return data;
}

/// Each triangle with vertices of its own, as in an STL file.
MeshData loosened(const MeshData& mesh) {
    MeshData loose;
    for (std::uint32_t index = 0; index < mesh.indices.size(); ++index) {
        loose.positions.emplace_back(mesh.corner(index));
        loose.indices.push_back(index);
    }
    loose.closePart(Primitive::Triangles);
    return loose;
}

MeshData shaded(MeshData mesh, double degrees) {
    computeNormals(mesh, degrees);
    return mesh;
}

MeshData flatShaded(const MeshData& smooth) {
    MeshData mesh = loosened(smooth);
    for (std::uint32_t index = 0; index < mesh.indices.size(); ++index) {
        mesh.normals.emplace_back(unitOr(mesh.faceNormal(index / 3 * 3), unitAxis(0)));
    }
    return mesh;
}

MeshData roughened(MeshData mesh, double by) {
    Random random(7);
    weld(mesh);
    std::ranges::for_each(mesh.positions, [&](glm::vec3& position) { position += glm::vec3(random.point(by)); });
    return mesh;
}

/// A sheet with triangles missing here and there, and fins that make edges of three triangles.
MeshData tattered() {
    const MeshData sheet = roughened(sheetMesh(2, 14, 14), 0.01);
    MeshData mesh = sheet;
    mesh.indices.clear();
    mesh.parts.clear();
    Random random(3);
    forEachTriangle(sheet, [&](std::size_t, std::uint32_t first) {
        if (random.chance(0.9)) {
            mesh.indices.insert(mesh.indices.end(), &sheet.indices[first], &sheet.indices[first] + 3);
        }
        if (random.chance(0.03)) {
            mesh.indices.insert(mesh.indices.end(), {sheet.indices[first], sheet.indices[first + 1],
                                                     static_cast<std::uint32_t>(mesh.positions.size())});
            mesh.positions.emplace_back(sheet.corner(first) + Vec3(0, 0, random.between(0.01, 0.2)));
        }
    });
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

/// A flat sheet whose middle is a part of its own, with a ragged outline.
SceneData inlaid() {
    const MeshData sheet = sheetMesh(2, 16, 16);
    std::array<std::vector<std::uint32_t>, 2> indices;
    forEachTriangle(sheet, [&](std::size_t, std::uint32_t first) {
        std::copy_n(&sheet.indices[first], 3,
                    std::back_inserter(indices[glm::length(sheet.corner(first)) < 0.6 ? 1 : 0]));
    });
    MeshData mesh = extractPrimitives(sheet, Primitive::Triangles, indices[0]);
    append(mesh, extractPrimitives(sheet, Primitive::Triangles, indices[1]));
    SceneData data;
    const std::vector materials{data.add(Material{.name = "Oak", .textures = {}, .variants = {}}),
                                data.add(Material{.name = "Ebony", .textures = {}, .variants = {}})};
    data.add(Node{"Inlay", none, {}, data.add(Mesh{"Inlay", makeGeometry(mesh), materials})});
    return data;
}

struct Result {
    Result(const Scene& source, SimplifyGoal::Kind kind, double value) : scene(source) {
        Progress progress;
        Simplified simplified = Simplifier().run(source, source.nodes(), {kind, value}, progress);
        scene.swap(simplified.edit.patch);
        report = simplified.edit.report;
        error = simplified.error;
        promised = simplified.triangles;
    }
    [[nodiscard]] std::size_t triangles() const { return countTriangles(scene, scene.nodes()); }

    Scene scene;
    QString report;
    double error;
    std::size_t promised;
};

/// The most that any part of any object has moved, either way.
double moved(const Scene& before, const Scene& after) {
    double most = 0;
    for (const NodeId id : before.objects()) {
        for (std::size_t part = 0; part < before.mesh(id).materials.size(); ++part) {
            most = std::max(most, distanceBetween(facetsOf(before, id, part), facetsOf(after, id, part)));
        }
    }
    return most;
}

void addShapes() {
    QTest::addColumn<SceneData>("data");
    QTest::newRow("ball") << sceneOf(shaded(ballMesh(1, 24, 12), 40));
    QTest::newRow("flat-shaded ball") << sceneOf(flatShaded(ballMesh(1, 24, 12)));
    QTest::newRow("ring as in an STL") << sceneOf(loosened(ringMesh(1, 0.3, 30, 10)));
    QTest::newRow("open pipe") << sceneOf(pipeMesh(0.5, 3, 60, 4));
    QTest::newRow("scan") << sceneOf(roughened(ballMesh(1, 24, 12), 0.015));
    QTest::newRow("cone") << sceneOf(coneMesh(200));
    QTest::newRow("tattered sheet") << sceneOf(tattered());
    QTest::newRow("two materials in a plane") << inlaid();
    QTest::newRow("sheared, far away") << sceneOf(ballMesh(1, 24, 12),
                                                  {Mat3(1, 0, 0, 1, 0.2, 0, 1, 0, 0.2), Vec3(5e6)});
    SceneData copies = sceneOf(ringMesh(0.2, 0.05, 24, 8));
    copies.add(Node{"Larger", none, Affine::scale({5, -5, 5}), 0});
    QTest::newRow("copies of two sizes") << copies;
}

} // namespace

class SimplifyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theErrorIsABoundBothWays_data() { addShapes(); }
    void theErrorIsABoundBothWays() {
        QFETCH(SceneData, data);
        const Scene scene(data);
        for (const double goal : {0.005, 0.033, 0.1}) {
            const Result result(scene, SimplifyGoal::Error, goal);
            QCOMPARE_LE(result.error, goal * (1 + 1e-12));
            QCOMPARE_LE(moved(scene, result.scene), result.error + 1e-12);
            QCOMPARE(result.triangles(), result.promised);
        }
    }

    void aBudgetIsMetAndTellsItsCost_data() { addShapes(); }
    void aBudgetIsMetAndTellsItsCost() {
        QFETCH(SceneData, data);
        const Scene scene(data);
        const std::size_t budget = countTriangles(scene, scene.nodes()) / 2;
        const Result result(scene, SimplifyGoal::Triangles, budget);
        QCOMPARE_LE(result.triangles(), budget);
        QCOMPARE_GT(result.triangles(), budget - 6);
        const double measured = moved(scene, result.scene);
        QCOMPARE_LE(measured, result.error);
        QCOMPARE_LE(Result(scene, SimplifyGoal::Error, result.error).triangles(), budget);
        QCOMPARE_GT(Result(scene, SimplifyGoal::Error, result.error * 0.99).triangles(), budget);
    }

    void theBoundIsNoWildGuess() {
        const Scene scene(sceneOf(ballMesh(1, 40, 20)));
        const Result result(scene, SimplifyGoal::Triangles, 300);
        QCOMPARE_GT(moved(scene, result.scene), 0.75 * result.error);
    }

    void aLooserGoalNeverGivesMoreTriangles_data() { addShapes(); }
    void aLooserGoalNeverGivesMoreTriangles() {
        QFETCH(SceneData, data);
        const Scene scene(data);
        Simplifier kept;
        Progress progress;
        std::size_t last = countTriangles(scene, scene.nodes());
        for (const double goal : {0.0, 1e-4, 0.004, 0.011, 0.03, 0.031, 0.08, 0.3, 1000.0}) {
            const std::size_t triangles = Result(scene, SimplifyGoal::Error, goal).triangles();
            QCOMPARE_LE(triangles, std::exchange(last, triangles));
            // What the dialog shows, from the work of earlier goals, is what a fresh run gives.
            QCOMPARE(kept.run(scene, scene.nodes(), {SimplifyGoal::Triangles, triangles + 9.0}, progress).triangles,
                     Result(scene, SimplifyGoal::Triangles, triangles + 9.0).triangles());
            QCOMPARE(kept.run(scene, scene.nodes(), {SimplifyGoal::Error, goal}, progress).triangles, triangles);
        }
    }

    void aBudgetOutOfReachCostsLittleAndSaysSo() {
        SceneData data = sceneOf(ballMesh(1, 40, 20));
        for (int box = 0; box < 100; ++box) {
            addObject(data, "Box", boxMesh(Vec3(1.0)));
        }
        const Scene scene(data);
        const Result fewest(scene, SimplifyGoal::Error, 1000);
        const Result result(scene, SimplifyGoal::Triangles, 100);
        QVERIFY2(result.report.contains("not met") && result.report.contains("moved by"), qPrintable(result.report));
        QCOMPARE_LE(result.triangles(), fewest.triangles() * 11 / 10);
        QCOMPARE_LT(result.error, fewest.error / 2);
        QCOMPARE_LE(moved(scene, result.scene), result.error);
        QCOMPARE(result.scene.meshId(1), scene.meshId(1));
    }

    void planesCostNothing() {
        const Result sheet(Scene(sceneOf(sheetMesh(2, 10, 10))), SimplifyGoal::Error, 1e-5);
        QCOMPARE(sheet.triangles(), 2U);
        QCOMPARE(sheet.scene.geometry(0).bounds(), (Box{{-1, -1, 0}, {1, 1, 0}}));
    }

    void solidsStayClosed() {
        for (const MeshData& mesh : {coneMesh(500), loosened(coneMesh(50)), shaded(boxMesh({1, 2, 3}), 40)}) {
            const Result result(Scene(sceneOf(mesh)), SimplifyGoal::Error, 1000);
            QCOMPARE_GT(watertightVolume(result.scene.geometry(0).data()).value_or(0), 0.6 * *watertightVolume(mesh));
        }
    }

    void flatShadingStaysFlat() {
        const Result result(Scene(sceneOf(flatShaded(ballMesh(1, 24, 12)))), SimplifyGoal::Triangles, 100);
        const MeshData& mesh = result.scene.geometry(0).data();
        for (std::uint32_t index = 0; index < mesh.indices.size(); ++index) {
            QCOMPARE_GT(
                glm::dot(glm::normalize(mesh.faceNormal(index / 3 * 3)), Vec3(mesh.normals[mesh.indices[index]])),
                0.999);
        }
    }

    void hardEdgesStayHard() {
        const Result result(Scene(sceneOf(shaded(coneMesh(200), 40))), SimplifyGoal::Error, 0.02);
        const MeshData& mesh = result.scene.geometry(0).data();
        QCOMPARE_LT(result.triangles(), 60U);
        for (std::uint32_t index = 0; index < mesh.indices.size(); ++index) {
            const bool inBase = glm::normalize(mesh.faceNormal(index / 3 * 3)).y < -0.99;
            QCOMPARE(mesh.normals[mesh.indices[index]].y < -0.99F, inBase);
        }
    }

    void paintOnAPlaneCounts() {
        MeshData mesh = sheetMesh(2, 10, 10);
        for (const glm::vec3& position : mesh.positions) {
            mesh.colours.emplace_back(position == glm::vec3(0) ? 0 : 0xffff);
            mesh.uvs[0].emplace_back((position.x + 1) * (position.x + 1), position.y); // stretched unevenly across
        }
        const Result result(Scene(sceneOf(mesh)), SimplifyGoal::Error, 0.001);
        const MeshData& left = result.scene.geometry(0).data();
        QCOMPARE_LT(result.triangles(), 100U);
        QCOMPARE(std::ranges::count(left.colours, glm::u16vec4(0)), 1);
        QCOMPARE(std::ranges::count(left.positions, 1.0F, &glm::vec3::y), 11);
    }

    void linesAndPointsStay() {
        MeshData mesh = sheetMesh(2, 4, 4);
        mesh.indices.insert(mesh.indices.end(), {6, 12});
        mesh.closePart(Primitive::Lines);
        SceneData data = sceneOf(mesh);
        data.meshes.writable()[0].materials = {0, 0};
        const Result result(Scene(data), SimplifyGoal::Error, 0.001);
        QCOMPARE(result.triangles(), 2U);
        QCOMPARE(result.scene.geometry(0).primitiveCount(), 3U);
        QCOMPARE(std::ranges::count(result.scene.geometry(0).data().positions, mesh.positions[12]), 1);
    }

    void itCanBeCancelled() {
        const Scene scene(sceneOf(ballMesh(1)));
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 std::ignore = Simplifier().run(scene, {0}, {SimplifyGoal::Error, 1}, progress).edit);
    }
};

QTEST_GUILESS_MAIN(SimplifyTest)
#include "simplify_test.moc"
