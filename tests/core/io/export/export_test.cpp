#include "core/io/import/load.h"
#include "core/scene/measure.h"
#include "tests/support/exporting.h"
#include "tests/support/full_disk.h"
#include "tests/support/loading.h"
#include "tests/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

QStringList exportAll(const SceneData& data, const QString& path, const ExportOptions& options = {}) {
    const Scene scene(data);
    Progress progress;
    return exportNodes(scene, scene.nodes(), path, options, progress);
}

double gap(const Box& a, const Box& b) {
    return std::max(glm::distance(a.min, b.min), glm::distance(a.max, b.max));
}

Box boundsOf(const Scene& scene) {
    return tightBounds(scene, scene.nodes());
}

/// Positive for closed surfaces that face out, if the objects' own mirrors are allowed for.
double volumeOf(const Scene& scene) {
    double volume = 0;
    for (const NodeId id : scene.objects()) {
        volume += signedVolumeOf(scene.geometry(id).data()) * std::abs(glm::determinant(scene.world(id).linear));
    }
    return volume;
}

SceneData boxesNamed(const QStringList& names) {
    SceneData scene;
    for (const QString& name : names) {
        addObject(scene, name.toStdString(), boxMesh({1, 2, 3}), Affine::translate({5.0 * scene.size(), 7, 1}));
    }
    return scene;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    static void addFormats() {
        QTest::addColumn<QString>("file");
        for (const QString& format : meshExtensions()) {
            QTest::newRow(qPrintable(format)) << QString("my pärt.") + format;
        }
    }

private Q_SLOTS:
    void keepsPlacesAndFacesOut_data() { addFormats(); }
    void keepsPlacesAndFacesOut() {
        QFETCH(QString, file);
        Random random(1);
        SceneData data;
        std::vector<NodeId> groups{data.add(Node{"Top"})};
        for (int i = 0; i < 30; ++i) {
            const Affine local{random.rotation() * Affine::scale(random.point(2)).linear * random.rotation(),
                               random.point(5)};
            const NodeId parent = groups[random.below(groups.size())];
            if (i % 5 == 0) {
                groups.push_back(data.add(Node{"Group", parent, local}));
            } else {
                addObject(data, "Box", boxMesh({1, 2, 3}), local, parent);
            }
        }
        const Scratch scratch;
        exportAll(data, scratch.path(file));
        const Scene source(data);
        const Scene copy = loadedScene(scratch.path(file));
        QCOMPARE(countTriangles(copy, copy.nodes()), 24U * 12);
        QCOMPARE_LT(gap(boundsOf(copy), boundsOf(source)), 1e-4);
        QCOMPARE_LT(std::abs(volumeOf(copy) / volumeOf(source) - 1), 1e-4);
    }

    void writesOnlyTheSelectionAtTheOrigin_data() { addFormats(); }
    void writesOnlyTheSelectionAtTheOrigin() {
        QFETCH(QString, file);
        const Scene scene(boxesNamed({"A", "B", "C"}));
        const Scratch scratch;
        Progress progress;
        exportNodes(scene, {1}, scratch.path(file), {.atOrigin = true}, progress);
        QCOMPARE_LT(gap(boundsOf(loadedScene(scratch.path(file))), {{-0.5, 0, -1.5}, {0.5, 2, 1.5}}), 1e-6);
    }

    void convertsUnitAndAxisWhereTheFormatHasNone_data() { addFormats(); }
    void convertsUnitAndAxisWhereTheFormatHasNone() {
        QFETCH(QString, file);
        const Scratch scratch;
        exportAll(boxesNamed({"A"}), scratch.path(file), {.unit = 0.001, .zUp = true});
        const Box expected = file.contains(".gl") || file.endsWith("3mf") ? Box{{-0.5, 6, -0.5}, {0.5, 8, 2.5}}
                                                                          : Box{{-500, -2500, 6000}, {500, 500, 8000}};
        QCOMPARE_LT(gap(boundsOf(loadedScene(scratch.path(file))), expected), 1e-3);
    }

    void takesEverythingAndSaysWhatItDrops_data() { addFormats(); }
    void takesEverythingAndSaysWhatItDrops() {
        QFETCH(QString, file);
        const Scratch scratch;
        const QString notes = exportAll(showroom(), scratch.path(file)).join('\n');
        const Scene copy = loadedScene(scratch.path(file));
        QCOMPARE(countTriangles(copy, copy.nodes()), 39U);
        QVERIFY(notes.contains("Hidden") && notes.contains("selection sets"));
        QCOMPARE(notes.contains("Lines and points"), file.endsWith("stl") || file.endsWith("3mf"));
        QCOMPARE(notes.contains("groups"), !file.contains(".gl"));
    }

    void aFailedWriteLeavesTheOldFiles_data() { addFormats(); }
    void aFailedWriteLeavesTheOldFiles() {
#ifdef Q_OS_UNIX
        QFETCH(QString, file);
        const Scratch scratch;
        const QString path = scratch.put(file, "old");
        const QString message = errorFrom([&] {
            const FullDisk disk(1000);
            return exportAll(showroom(), path);
        });
        QVERIFY2(message.contains(path), qPrintable(message));
        QCOMPARE(scratch.get(file), "old");
        QCOMPARE(scratch.entries(), QStringList{file});
#else
        QSKIP("A full disk is feigned through POSIX.");
#endif
    }

    void aCancelledExportWritesNothing_data() { addFormats(); }
    void aCancelledExportWritesNothing() {
        QFETCH(QString, file);
        const Scratch scratch;
        const Scene scene(showroom());
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, exportNodes(scene, scene.nodes(), scratch.path(file), {}, progress));
        QCOMPARE(scratch.entries(), QStringList());
    }

    void refusesWhatCannotBeWritten() {
        const Scratch scratch;
        QVERIFY(errorFrom([&] { return exportAll(showroom(), scratch.path("a.fbx")); }).contains("a.fbx"));
        QVERIFY(errorFrom([&] { return exportAll({}, scratch.path("a.glb")); }).contains("no objects"));
        QCOMPARE(scratch.entries(), QStringList());
    }

    void farPositionsKeepTheirDigitsOrWarn() {
        SceneData scene;
        addObject(scene, "Peg", boxMesh(Vec3(0.25)), Affine::translate({5'000'000.015625, 0, 0}));
        const Scratch scratch;
        QVERIFY(exportAll(scene, scratch.path("a.stl")).join(' ').contains("as text"));
        QVERIFY(scratch.get("a.stl").contains("vertex 5000000.140625 "));
        QVERIFY(!exportAll(scene, scratch.path("a.stl"), {.atOrigin = true}).join(' ').contains("the origin"));
        SceneData nearer = scene;
        nearer.locals[0].translation.x = 5000;
        QVERIFY(exportAll(nearer, scratch.path("a.stl")).join(' ').contains("0.1 mm"));
        QCOMPARE(scratch.get("a.stl").size(), 84 + 12 * 50);
        exportAll(scene, scratch.path("a.obj"));
        QVERIFY(scratch.get("a.obj").contains("v 5000000.140625 "));
        exportAll(scene, scratch.path("a.ply"));
        const double x = 5'000'000.140625;
        QVERIFY(scratch.get("a.ply").contains(QByteArray(reinterpret_cast<const char*>(&x), sizeof x)));
    }

    void objKeepsMaterialsTexturesLinesAndPoints() {
        const Scratch scratch;
        exportAll(showroom(), scratch.path("a b.obj"));
        QCOMPARE(scratch.entries(), (QStringList{"a b.alpha1.png", "a b.mtl", "a b.obj", "a b.texture1.png",
                                                 "a b.texture2.png", "a b.texture3.png"}));
        const Scene source(showroom());
        const Scene copy = loadedScene(scratch.path("a b.obj"));
        const std::vector<NodeId> objects = copy.objects().toVector();
        QCOMPARE(objects.size(), 5U);
        QVERIFY(copy.name(objects[1]) == "Bolt (2)" && copy.name(objects[2]) == "Schild ä");
        QCOMPARE(copy.geometry(objects[3]).primitiveCount(), 3U);
        QVERIFY(copy.material(copy.mesh(objects[4]).materials[0]).colour == source.material(1).colour);

        const Texture& before = source.material(2).textures[Material::BaseColour];
        const Texture& after = copy.material(copy.mesh(objects[2]).materials[0]).textures[Material::BaseColour];
        QVERIFY(after.image && after.image->bytes() == before.image->bytes());
        const MeshData& sign = copy.geometry(objects[2]).data();
        const glm::vec2 uv = before.uvTransform() * glm::vec3(source.geometry(3).data().uvs[0][0], 1);
        QCOMPARE_LT(glm::distance(sign.uvs[0][sign.indices[0]], uv), 1e-5F);
    }

    void objKeepsCutOuts() {
        for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend}) {
            SceneData data = boxesNamed({"Leaf"});
            data.materials[0].alphaMode = mode;
            data.materials[0].textures[Material::BaseColour].image =
                std::make_shared<const Image>("", Image::encodePng({2, 1}, {9, 9, 9, 0, 9, 9, 9, 255}));
            const Scratch scratch;
            exportAll(data, scratch.path("a.obj"));
            QCOMPARE(loadedScene(scratch.path("a.obj")).material(0).hasCutOuts(), mode != AlphaMode::Opaque);
            QCOMPARE(scratch.get("a.mtl").contains("map_d a.alpha1.png"), mode != AlphaMode::Opaque);
            if (mode != AlphaMode::Opaque) { // by brightness and by alpha alike
                QVERIFY((Image("", scratch.get("a.alpha1.png")).pixels() ==
                         std::vector<std::uint8_t>{0, 0, 0, 0, 255, 255, 255, 255}));
            }
        }
    }

    void plyIsOpaqueUnlessBlended() {
        for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend}) {
            MeshData box = boxMesh(Vec3(1.0));
            box.colours.assign(box.positions.size(), glm::u16vec4(0xcccc));
            SceneData data;
            addObject(data, "Box", box);
            data.materials[0].alphaMode = mode;
            data.materials[0].colour.a = 0.75F;
            const Scratch scratch;
            exportAll(data, scratch.path("a.ply"));
            const QByteArray bytes = scratch.get("a.ply");
            const qsizetype firstAlpha = bytes.indexOf("end_header\n") + 11 + 3 * qsizetype{sizeof(float)} + 3;
            QCOMPARE(static_cast<quint8>(bytes[firstAlpha]), mode == AlphaMode::Blend ? 153 : 255);
        }
    }

    void surveyCoordinatesKeepTheirMillimetres_data() { addFormats(); }
    void surveyCoordinatesKeepTheirMillimetres() {
        QFETCH(QString, file);
        SceneData data;
        const NodeId site =
            data.add(Node{"Site", none, {rotationFromEuler({0, 20, 0}), {512'345.678, 301.234, -5'412'345.678}}});
        addObject(data, "Peg", boxMesh(Vec3(0.203)), Affine::translate({12.345, 0.001, 0}), site);
        addObject(data, "Post", boxMesh({0.1, 2.001, 0.1}), Affine::translate({-321.001, 0, 77.777}), site);
        const Scratch scratch;
        exportAll(data, scratch.path(file));
        QCOMPARE_LT(gap(boundsOf(loadedScene(scratch.path(file))), boundsOf(Scene(data))), 2e-4);
    }

    void namesStartNoStatements() {
        const Scratch scratch;
        const QString name = "a\nv 9 9 9\rmtllib x\u2028map_Kd y # z\\";
        const QString obj = onWindows ? "x\u2028v 1 1 1.obj" : "x\nv 1 1 1.obj";
        exportAll(boxesNamed({name, "solid"}), scratch.path(obj));
        const auto statementsOf = [&](const QString& file) {
            QMap<QString, int> counts;
            for (const QString& line :
                 QString(scratch.get(file)).split(QRegularExpression("\\R"), Qt::SkipEmptyParts)) {
                ++counts[line.contains('#') || line.endsWith('\\') ? "unsafe" : line.section(' ', 0, 0)];
            }
            return counts;
        };
        const QMap<QString, int> expected{{"mtllib", 1}, {"o", 2}, {"usemtl", 2}, {"v", 16}, {"f", 24}};
        QCOMPARE(statementsOf(obj), expected);
        QCOMPARE(statementsOf("x_v 1 1 1.mtl").keys(), (QStringList{"Kd", "Ke", "Ns", "Pm", "Pr", "d", "newmtl"}));
    }

    void eachObjectGetsASafeNameOfItsOwn() {
        const Scratch scratch;
        const Scene scene(
            boxesNamed({"Bolt", "bolt", "Bolt (2)", "../../up", "/abs", "", "..", "NUL", "-rf", QString(300, u'é')}));
        const ExportPlan plan = planExportEach(scene, scene.nodes(), scratch.path("in/side"), "stl");
        QCOMPARE(plan.files, plan.paths);
        Progress progress;
        QVERIFY(QDir().mkpath(scratch.path("in/side")));
        QCOMPARE(writePlan(scene, plan, {}, progress).size(), 1);
        const QStringList expected{
            "Bolt (2) (2).stl", "Bolt.stl",       "_.._up.stl", "_NUL.stl", "_abs.stl",
            "bolt (2).stl",     "object (2).stl", "object.stl", "rf.stl",   QString(100, u'é') + ".stl"};
        QCOMPARE(scratch.entries("in/side"), expected);
        QCOMPARE(scratch.entries() + scratch.entries("in"), (QStringList{"in", "side"}));
        QCOMPARE_LT(gap(boundsOf(loadedScene(plan.paths[3])), scene.looseBounds(3)), 1e-6);
    }

    void longNamesGetLibrariesOfTheirOwn() {
        const Scratch scratch;
        const Scene scene(boxesNamed({QString(300, 'a'), QString(301, 'a')}));
        Progress progress;
        writePlan(scene, planExportEach(scene, scene.nodes(), scratch.path("."), "obj"), {}, progress);
        const QString stem(200, 'a');
        QCOMPARE(scratch.entries(), (QStringList{stem + " (2).mtl", stem + " (2).obj", stem + ".mtl", stem + ".obj"}));
    }

    void thePlanListsCompanionsAndLinksAreNotFollowed() {
        const Scratch scratch;
        QVERIFY(QDir().mkdir(scratch.path("out")));
        QVERIFY(QFile::link(scratch.put("precious", "old"), scratch.path("out/Schild ä.mtl")));
        QVERIFY(QFile::link(scratch.path("absent"), scratch.path("out/Crate.obj")));
        scratch.put("out/Schild ä.texture2.png", "old");
        const Scene scene(showroom());
        const ExportPlan plan = planExportEach(scene, scene.nodes(), scratch.path("out"), "obj");
        for (const char* name : {"out/Schild ä.mtl", "out/Schild ä.texture2.png", "out/Crate.obj"}) {
            QVERIFY2(plan.files.contains(scratch.path(name)), name);
        }
        Progress progress;
        writePlan(scene, plan, {}, progress);
        QCOMPARE(scratch.get("precious"), "old");
        QCOMPARE(scratch.entries(), (QStringList{"out", "precious"}));
        QVERIFY(scratch.get("out/Schild ä.mtl").startsWith("newmtl Print"));
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
