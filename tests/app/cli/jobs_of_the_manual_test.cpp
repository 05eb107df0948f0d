// Whole jobs, from a heavy file to a light one, as the manual gives them.
#include "core/io/import/load.h"
#include "core/scene/measure.h"
#include "core/select/pick.h"
#include "tests/app/cli/program.h"
#include "tests/support/loading.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A closed housing with flanges and pipes on the outside, and bearings that nobody can see.
SceneData gearbox() {
    Random random(1);
    SceneData scene;
    const NodeId model = scene.add(Node{"Gearbox"});
    addObject(scene, "Housing", ballMesh(1, 96, 64), {}, model);
    for (int i = 0; i < 4; ++i) {
        addObject(scene, "Flange", ringMesh(1, 0.1, 96, 24), {random.rotation(), Vec3(0.0)}, model);
        addObject(scene, "Pipe", pipeMesh(0.1, 3, 24, 40), {random.rotation(), Vec3(0.0)}, model);
    }
    for (int i = 0; i < 10; ++i) {
        addObject(scene, "Bearing", ringMesh(0.3, 0.05, 48, 16), {random.rotation(), random.point(0.3)}, model);
    }
    return scene;
}

SceneData plant(int shapes, int objects) {
    Random random(2);
    SceneData scene;
    const MaterialId material = scene.add(Material());
    for (int i = 0; i < shapes; ++i) {
        const double size = 0.5 + 0.05 * i;
        const std::array kinds{pipeMesh(0.1 * size, 4 * size, 16, 8), ringMesh(size, 0.07),
                               ringMesh(size, 0.1, 12, 10, 1.5), ballMesh(0.5 * size), boxMesh({0.15, 0.25, 4 * size})};
        scene.add(Mesh{"Shape", makeGeometry(kinds[i % kinds.size()]), {material}});
    }
    const NodeId model = scene.add(Node{"Plant"});
    for (int i = 0; i < objects; ++i) {
        scene.add(Node{"Part", model, {random.rotation(), random.point(60)}, static_cast<MeshId>(i % shapes)});
    }
    return scene;
}

} // namespace

class JobsOfTheManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stripsAndSimplifiesAMachine() {
        const Program program;
        program.save("gearbox.lariat", {gearbox()});
        LARIAT_RUNS(program, "convert gearbox.lariat heavy.glb");
        LARIAT_RUNS(program, "select heavy.glb --buried --invert --clean --simplify 8000 --export light.glb");

        const SceneIndex heavy(loadedScene(program.path("heavy.glb")));
        const SceneIndex light(loadedScene(program.path("light.glb")));
        QCOMPARE(light.scene().objects().size(), 9U);
        QCOMPARE(std::ranges::count(light.scene().data().names, "Bearing"), 0);
        QCOMPARE_GT(countTriangles(heavy.scene(), heavy.scene().nodes()), 6U * 8000);
        QCOMPARE_LE(countTriangles(light.scene(), light.scene().nodes()), 8000U);
        QCOMPARE_LT(program.get("light.glb").size(), program.get("heavy.glb").size() / 2);

        // From outside, nearly every ray meets the same part at nearly the same place.
        Random random(3);
        int rays = 0;
        int alike = 0;
        while (rays < 3000) {
            const PointQuery query{{Camera{random.rotation()[0] * 6.0}, {100, 100}},
                                   {random.between(20, 80), random.between(20, 80)}};
            const std::vector<Hit> before = pick(heavy, query);
            const std::vector<Hit> after = pick(light, query);
            rays += before.empty() && after.empty() ? 0 : 1;
            if (!before.empty() && !after.empty() && std::abs(before[0].distance - after[0].distance) < 0.03 &&
                heavy.scene().name(before[0].object) == light.scene().name(after[0].object)) {
                ++alike;
            }
        }
        QCOMPARE_GT(alike, rays * 95 / 100);
    }

    void recoversPartsAndInstancesFromOneStl() {
        const Program program;
        const Scene source(plant(20, 1000));
        program.save("plant.lariat", {source.data()});
        LARIAT_RUNS(program, "convert plant.lariat plant.stl");
        QCOMPARE(program.objectsOf("plant.stl").size(), 1);
        LARIAT_RUNS(program, "convert plant.stl parts.glb --split loose --share-meshes");

        const Scene parts = loadedScene(program.path("parts.glb"));
        QCOMPARE(parts.objects().size(), 1000U);
        QCOMPARE(parts.usedMeshes().size(), 20U);
        QCOMPARE_LT(program.get("parts.glb").size(), program.get("plant.stl").size() * 4 / 100);
        std::vector<Box> places;
        for (const NodeId id : parts.objects()) {
            places.push_back(parts.geometry(id).boundsUnder(parts.world(id)));
        }
        for (const NodeId id : source.objects()) {
            const Box wanted = source.geometry(id).boundsUnder(source.world(id));
            QVERIFY(std::ranges::any_of(places, [&](const Box& box) {
                return glm::distance(box.min, wanted.min) + glm::distance(box.max, wanted.max) < 1e-3;
            }));
        }
    }
};

QTEST_GUILESS_MAIN(JobsOfTheManualTest)
#include "jobs_of_the_manual_test.moc"
