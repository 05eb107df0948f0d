// What the command line writes.
#include "tests/app/cli/inputs.h"
#include "tests/support/images.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class WritingTest : public QObject {
    Q_OBJECT

    Program program_;

private Q_SLOTS:
    void initTestCase() { putInputs(program_); }

    void convertsWithOverridesAndKeepsNoWarnings() {
        const Outcome outcome = program_.run("convert flat.obj flat.lariat --unit mm --up z");
        QVERIFY2(outcome.status == 0 && outcome.errors.contains("gone.mtl"), qPrintable(outcome.errors));
        const QJsonDocument info = program_.run("info flat.lariat --json").json();
        QCOMPARE(info["objects"][0]["max"][1].toDouble(), 2.0);
        QCOMPARE(info["warnings"].toArray(), QJsonArray());
        LARIAT_RUNS(program_, "convert flat.lariat back.obj --export-unit cm --export-up z --at-origin");
        QVERIFY(program_.get("back.obj").contains("v -50 0 200\n"));
    }

    void leavesPropertiesOutIfAsked() {
        program_.save("dressed.lariat", {dressedShowroom()});
        for (const QString name : {"bare.glb", "bare.lariat"}) {
            LARIAT_RUNS(program_, "convert dressed.lariat " + name);
            QVERIFY(program_.get(name).contains("Space") && program_.get(name).contains("Signs"));
            LARIAT_RUNS(program_, "convert dressed.lariat --no-properties --overwrite " + name);
            QVERIFY(!program_.get(name).contains("Space") && !program_.get(name).contains("Signs"));
            QVERIFY(program_.get(name).contains("A. Maker"));
        }
    }

    void aDocumentConvertsToItself() {
        for (const QString name : {"viewed", "room"}) {
            LARIAT_RUNS(program_, "convert " + name + ".lariat copy.lariat --overwrite");
            QCOMPARE(program_.get("copy.lariat"), program_.get(name + ".lariat"));
        }
    }

    void writesAPartOfTheScene() {
        LARIAT_RUNS(program_, "select viewed.lariat --like Left --export cubes.lariat");
        QCOMPARE(namesIn(program_.objectsOf("cubes.lariat")), "Left Middle Right");
        QVERIFY(!program_.open("cubes.lariat").view); // it may be about the rest
        QCOMPARE(program_.run("select cubes.lariat --set \"Two of them\"").out, "Row/Left\n");
        LARIAT_RUNS(program_, "convert room.lariat shown.glb --skip-hidden");
        QCOMPARE(namesIn(program_.objectsOf("shown.glb")), "Bolt Bolt Schild ä Crate");
    }

    void operates_data() {
        QTest::addColumn<QString>("report");
        QTest::newRow("room.lariat --unlock-all --merge all") << "objects 5 → 2,"; // the hidden wire stays apart
        QTest::newRow("room.lariat --unlock-all --merge material") << "objects 5 → 4,";
        QTest::newRow("room.lariat --show-all --split material") << "objects 5 → 6,";
        QTest::newRow("room.lariat --merge all") << "Left out, since locked: 1 object";
        QTest::newRow("row.lariat --share-meshes") << "meshes 5 → 3,";
        QTest::newRow("row.lariat --share-meshes --shape-tolerance 1mm") << "meshes 5 → 3,";
        QTest::newRow("row.lariat --recompute-normals 30") << "memory [^,]+ →";
        QTest::newRow("row.lariat --simplify 50%") << "triangles 368 → 1[0-7]\\d,|triangles 368 → 18[0-4],";
        QTest::newRow("row.lariat --simplify 5cm") << "triangles 368 →";
        QTest::newRow("row.lariat --merge all --clean") << "Merge.*\n.*Clean up";
    }
    void operates() {
        QFETCH(QString, report);
        const Outcome outcome =
            program_.run("convert " + QString(QTest::currentDataTag()) + " result.lariat --overwrite");
        QVERIFY2(outcome.status == 0 && outcome.errors.contains(QRegularExpression(report)),
                 qPrintable(outcome.errors));
        QVERIFY(program_.get("result.lariat") != program_.get(QString(QTest::currentDataTag()).section(' ', 0, 0)));
    }

    void writesSmallFiles_data() {
        QTest::addColumn<QByteArray>("extension");
        QTest::newRow("--compress room.lariat small.glb") << QByteArray("EXT_meshopt_compression");
        QTest::newRow("room.lariat --compress draco small.glb") << QByteArray("KHR_draco_mesh_compression");
        QTest::newRow("room.lariat small.glb --preset web") << QByteArray("EXT_meshopt_compression");
        QTest::newRow("row.lariat small.glb --new-material Oak --share-meshes --gpu-instances")
            << QByteArray("EXT_mesh_gpu_instancing");
    }
    void writesSmallFiles() {
        QFETCH(QByteArray, extension);
        LARIAT_RUNS(program_, "convert --overwrite " + QString(QTest::currentDataTag()));
        QVERIFY(program_.get("small.glb").contains(extension));
    }

    void noTextureIsDecodedThatIsNotNeeded() {
        SceneData scene;
        addObject(scene, "Log", boxMesh(Vec3(1.0)));
        scene.materials[0].textures[Material::BaseColour].image = std::make_shared<const Image>("", undecodablePng());
        program_.save("log.lariat", {scene});
        for (const char* line : {"info log.lariat", "select log.lariat --point 960,540", "convert log.lariat log.glb",
                                 "info --json log.glb"}) {
            const Outcome outcome = program_.run(line);
            QVERIFY2(outcome.status == 0 && outcome.errors.isEmpty(), qPrintable(outcome.errors));
        }
    }

    void runningOutOfMemoryIsAMessage_data() {
        QTest::addColumn<QString>("output");
        for (const char* output : {"crowd.glb", "crowd.gltf", "crowd.obj", "copy.lariat"}) {
            QTest::newRow(output) << output;
        }
    }
    void runningOutOfMemoryIsAMessage() {
#if defined(Q_OS_LINUX) && !defined(LARIAT_SANITIZED)
        QFETCH(QString, output);
        SceneData scene;
        addObject(scene, "Box", boxMesh(Vec3(1.0)));
        for (int i = 0; i < 60'000; ++i) {
            scene.add(Node{"One of a crowd of boxes " + std::to_string(i), none, Affine::translate(Vec3(i)), 0});
        }
        program_.save("crowd.lariat", {scene});
        int refusals = 0;
        for (int megabytes = 16;; megabytes += 3, ++refusals) {
            program_.put(output, "old");
            const Outcome outcome = program_.runWithin(megabytes, "convert --overwrite crowd.lariat " + output);
            if (outcome.status == 0) {
                break;
            }
            QVERIFY2(outcome.status == 1 && outcome.errors.contains("not enough memory"), qPrintable(outcome.errors));
            QCOMPARE(program_.get(output), "old");
        }
        QVERIFY(refusals >= 2);
#else
        QSKIP("It needs Linux's limits, within which no sanitizer fits.");
#endif
    }

    void anExportLeavesWhatItsInputNeeds() {
        const QByteArray library = "newmtl Red\nKd 1 0 0\nnewmtl Blue\nKd 0 0 1\n";
        program_.put("spider.mtl", library);
        program_.put("spider_v2.obj", "mtllib spider.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                      "o spider\nusemtl Red\nf 1 2 3\no leg\nusemtl Blue\nf 3 2 1\n");
        for (const char* line :
             {"select spider_v2.obj --name leg --export spider.obj", "convert spider_v2.obj spider.obj --overwrite",
              "convert spider_v2.obj --export-each . --format obj --overwrite"}) {
            LARIAT_RUNS(program_, line);
            QCOMPARE(program_.get("spider.mtl"), library);
            QCOMPARE(program_.run("info --json spider.obj").json()["warnings"], QJsonArray());
        }
    }

    void anOutputThatCannotBeWrittenIsToldBeforeReading() {
        program_.put("empty.obj", "");
        for (const char* output : {"nowhere/out.glb", "nowhere/out.lariat", "--export-each row.lariat/nowhere"}) {
            const Outcome outcome = program_.run(QString("convert empty.obj ") + output);
            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.errors.contains("nowhere") && !outcome.errors.contains("empty.obj"),
                     qPrintable(outcome.errors));
        }
    }

    void exportsEachAndReplacesOnlyIfAsked() {
        LARIAT_RUNS(program_, "select row.lariat --name right --export-each parts");
        program_.put("parts/Right.glb", "old");
        const Outcome outcome = program_.run("convert row.lariat --export-each parts");
        QVERIFY(outcome.status == 1 && outcome.errors.contains("Right.glb"));
        QCOMPARE(program_.entries("parts"), QStringList{"Right.glb"});
        QCOMPARE(program_.get("parts/Right.glb"), "old");
        LARIAT_RUNS(program_, "convert row.lariat --export-each parts --overwrite --at-origin");
        QCOMPARE(program_.entries("parts").size(), 5);
        QCOMPARE(program_.objectsOf("parts/Right.glb").at(0)["min"].toArray(), (QJsonArray{-1, 0, -1}));
        LARIAT_RUNS(program_, "select row.lariat --name ball --export-each parts --format ply");
        QVERIFY(program_.get("parts/Ball.ply").startsWith("ply\n"));
    }
};

QTEST_GUILESS_MAIN(WritingTest)
#include "writing_test.moc"
