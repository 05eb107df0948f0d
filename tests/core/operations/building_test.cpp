// Adding markers, and building with pieces.
#include "core/operations/markers.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/measure.h"
#include "core/steps/recorder.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/stage.h"
#include "tests/support/steps.h"
#include "tests/support/workbench.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A panel from the origin, `width` along X and 3 high.
QByteArray wallObj(int width) {
    return QString("o wall\nv 0 0 0\nv %1 0 0\nv %1 3 0\nv 0 3 0\nf 1 2 3 4\n").arg(width).toUtf8();
}

/// With a wall and the stage as pieces.
class Kit : public Workbench {
public:
    explicit Kit(const SceneData& data = {}) {
        runner.emplace(Document(SceneIndex(Scene(data))), std::nullopt, Runner::Interactive, context);
        put("wall.obj", wallObj(2));
        put("stage.gltf", stageGltf());
    }

    [[nodiscard]] NodeId id(std::string_view name) const {
        return *std::ranges::find(scene().order(), name,
                                  [&](NodeId each) { return std::string_view(scene().name(each)); });
    }
    [[nodiscard]] QString names(const NodeSet& nodes) const {
        QStringList all;
        for (const NodeId each : scene().order()) {
            if (nodes.contains(each)) {
                all << QString::fromStdString(scene().name(each));
            }
        }
        return all.join(' ');
    }
    /// Of each object, in the order of the tree.
    [[nodiscard]] QString boxes() const {
        QStringList all;
        for (const NodeId each : scene().order()) {
            if (const Box box = boundsOfNode(scene(), each); scene().isObject(each)) {
                all << parameter::writeTriple(glm::round(box.min * 1e6) / 1e6 + 0.0) + ':' +
                           parameter::writeTriple(glm::round(box.max * 1e6) / 1e6 + 0.0);
            }
        }
        return all.join(' ');
    }
};

} // namespace

class BuildingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void piecesStandWhereTheyArePut_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("boxes");
        const auto row = [](const char* steps, const char* boxes) { QTest::newRow(steps) << steps << boxes; };
        row("insert @wall.obj --at 5,1,0", "5,1,0:7,4,0");
        row("insert @wall.obj --turn 90; insert @wall.obj --at 4,0,0 --turn 180", "0,0,-2:0,3,0 2,0,0:4,3,0");
        row("insert @wall.obj --turn 90; insert wall --at 0,0,5", "0,0,-2:0,3,0 0,0,5:2,3,5");
        row("insert @wall.obj; scale 2,2,2 own; insert /*/wall --at 0,0,1", "0,0,0:4,6,0 0,0,1:4,6,1");
        row("add box 3,0,0; add box", "2.5,0,-0.5:3.5,1,0.5 -0.5,0,-0.5:0.5,1,0.5");
        row("add box; pivot centre; insert /*/Box --at 0,2,0", "-0.5,0,-0.5:0.5,1,0.5 -0.5,2,-0.5:0.5,3,0.5");
        row("add box; pivot 90,0,0; insert /*/Box --at 0,2,0", "-0.5,0,-0.5:0.5,1,0.5 -0.5,2,-0.5:0.5,3,0.5");
        row("add empty; select-all; move 9,9,9; insert @wall.obj", "0,0,0:2,3,0");
        row("insert @wall.obj --at 1.3,0.2,-2.9; snap-to-grid 2", "2,0,-2:4,3,-2");
        row("insert @wall.obj --at 1.3,0.2,-2.9; snap-to-grid 50cm sideways", "1.5,0.2,-3:3.5,3.2,-3");
        row("add box 1,0,0 0,90,0; scale 1,2,1 own; replace-with @wall.obj", "1,0,-2:1,3,0");
        row("add box 1,0,0; scale 1,2,1 own; replace-with @wall.obj --keep-scale", "1,0,0:3,6,0");
        row("add empty 0,4,0; replace-with @wall.obj", "0,4,0:2,7,0");
    }
    void piecesStandWhereTheyArePut() {
        QFETCH(QString, steps);
        Kit bench;
        bench.run(steps);
        QTEST(bench.boxes(), "boxes");
    }

    void copiesShareTheirMeshesAndReloadTogether() {
        Kit bench;
        bench.run("insert @wall.obj; insert @wall.obj --at 0,0,1; insert wall --at 0,0,2 --turn 180; add box; add box "
                  "0,0,3; replace-with @wall.obj; add box");
        QCOMPARE(bench.scene().usedMeshes().size(), 2);
        QCOMPARE(modelsOf(bench.scene(), bench.scene().nodes()).size(), 1);
        bench.run("select name = Box; delete; select all; rename Panel");
        bench.put("wall.obj", wallObj(5));
        bench.run("reload");
        QCOMPARE(bench.boxes().split(' ').mid(0, 3).join(' '), "0,0,0:5,3,0 0,0,1:5,3,1 -5,0,2:0,3,2");
        QVERIFY(bench.boxes().contains("0,0,3:5,3,3"));
        QCOMPARE(bench.scene().usedMeshes().size(), 2);
    }

    void replacingKeepsWhatEachOneWas() {
        Kit bench;
        bench.run("add box 0,0,0 0,0,0 A; set-property loot gold; keep-set Chests; add light; add box 4,0,0 0,0,0 B; "
                  "add box 8,0,0 0,0,0 C; lock");
        bench.run("select name = A or name = B; replace-with @stage.gltf");
        const Scene& scene = bench.scene();
        NodeSet siblings;
        siblings.insert(scene.children(bench.id("Scene")));
        QCOMPARE(bench.names(siblings), "A Light B C");
        QCOMPARE(propertyOf(scene, bench.id("A"), "loot"), "gold");
        QVERIFY(scene.data().sets.front().nodes.contains(bench.id("A")));
        NodeSet joints;
        for (const NodeId id : scene.withComponents()) {
            if (const std::optional<Skin>& skin = scene.components(id).skin) {
                joints.insert(skin->joints);
                QVERIFY(std::ranges::all_of(skin->joints,
                                            [&](NodeId joint) { return isWithin(scene, joint, scene.parent(id)); }));
            }
        }
        QVERIFY(!joints.empty());
        bench.run("unlock --on /*/C; lock --on /*/A/Crate; pick only /*/A; replace-with @wall.obj");
        QCOMPARE(bench.names(bench.scene().locked()), "Crate");
    }

    void anAnimatedPlaceholderCarriesItsPiece() {
        Kit bench;
        bench.run("insert @stage.gltf; select name = Crate; replace-with @wall.obj");
        QVERIFY(bench.scene().components(bench.id("Crate")).moves());
        QCOMPARE(bench.scene().parent(bench.id("wall")), bench.id("Crate"));
    }

    void markersAreEditedAsObjectsAre() {
        Kit bench;
        bench.run("add box 2,0,0; add spot 2,5,0; add spot 4,5,0; add camera 0,1,5 0,90,0; select name = Spot*; rotate "
                  "0,0,90");
        QCOMPARE(bench.names(bench.runner->selection()), "Spot light Spot light 2");
        QCOMPARE_LT(glm::distance(bench.scene().world(bench.id("Spot light")).translation, Vec3(3, 4, 0)), 1e-9);
        bench.run(
            "move -1,0,0; land; set-marker colour #ff0000; set-marker inner-angle 60; set-marker range 4m; duplicate");
        const Light& light = *bench.scene().components(*bench.runner->selection().begin()).light;
        QCOMPARE(light.colour, Vec3(1, 0, 0));
        QCOMPARE(light.range, 4);
        QCOMPARE_GT(light.outerCone, light.innerCone);
        QCOMPARE_LT(std::abs(bench.scene().world(bench.id("Spot light")).translation.y - 1), 1e-6);
        QCOMPARE_LT(glm::distance(cameraOf(bench.scene(), bench.id("Camera"), 2).target, Vec3(-2, 1, 5)), 1e-9);
        bench.run(
            "select-markers cameras; set-marker far 10; set-marker fov 90; select-all; clean; apply-transform all");
        QCOMPARE(bench.scene().markers().size(), 5);
        QCOMPARE(bench.scene().world(bench.id("Camera")).translation, Vec3(0, 1, 5));
    }

    void queriesFindMarkersOnlyByWhatTheyHave_data() {
        QTest::addColumn<QString>("found");
        QTest::newRow("all") << "Box Light Spawn";
        QTest::newRow("team = red") << "Spawn";
        QTest::newRow("not name = Spawn") << "Box Light";
        QTest::newRow("set Lights") << "Light";
        QTest::newRow("not size > 5") << "Box";
        QTest::newRow("not material = Steel") << "Box";
        QTest::newRow("not within 1m of (9, 9, 9)") << "Box";
    }
    void queriesFindMarkersOnlyByWhatTheyHave() {
        Kit bench;
        bench.run("add box; add light; keep-set Lights; add empty 0,0,0 0,0,0 Spawn; set-property team red");
        bench.run(QString("select ") + QTest::currentDataTag());
        QTEST(bench.names(bench.runner->selection()), "found");
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("complaint");
        QTest::newRow("insert") << "needs a file";
        QTest::newRow("insert nothing") << "label or address";
        QTest::newRow("insert @missing.glb") << "missing.glb";
        QTest::newRow("set-marker colour red") << "#rrggbb";
        QTest::newRow("set-marker fov 200") << "1 to 179";
        QTest::newRow("set-marker near 0") << "above 0";
        QTest::newRow("set-marker far 1cm") << "below its far";
    }
    void mistakesAreNamed() {
        QFETCH(QString, complaint);
        Kit bench;
        bench.run("add camera");
        const QString error = errorFrom([&] { bench.run(QTest::currentDataTag()); });
        QVERIFY2(error.contains(complaint), qPrintable(error));
        QCOMPARE(bench.runner->document().history().size(), 1);
    }

    void eachIsOneStepToUndoAndToReplay() {
        Kit bench;
        const QString steps = "add sun 0,9,0 30,0,0; set-marker intensity 2; insert @stage.gltf --at 1,0,0 --turn 15; "
                              "add box 3,0,0; replace-with @wall.obj; snap-to-grid 2";
        bench.run(steps);
        Document document = bench.runner->document();
        QCOMPARE(document.history().size(), 6);
        Kit replay;
        Recipe(record(document, "level", bench.progress).text, "level.recipe").run(*replay.runner, "level", ".");
        QCOMPARE(replay.boxes(), bench.boxes());
        QCOMPARE(replay.names(replay.scene().markers()), "Sun Lamp Eye Spawn");
        goTo(document, 0);
        QVERIFY(document.scene().nodes().empty() && document.scene().markers().empty());
        goTo(document, 6);
        QCOMPARE(differenceBetween(document.scene().data(), bench.scene().data()), "");
    }
};

QTEST_GUILESS_MAIN(BuildingTest)
#include "building_test.moc"
