// The command line replaces nothing unasked, lets nothing hidden out, and does what was typed in that order.
#include "tests/app/cli/inputs.h"
#include "tests/app/cli/program.h"
#include "tests/support/document_bytes.h"
#include "tests/support/site.h"
#include "tests/support/stage.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A triangle of 10 mm by 20 mm that stands upright, with Z up.
const QByteArray uprightAmf = R"(<?xml version="1.0"?><amf unit="millimeter"><object id="0"><mesh><vertices>
<vertex><coordinates><x>0</x><y>0</y><z>0</z></coordinates></vertex>
<vertex><coordinates><x>10</x><y>0</y><z>0</z></coordinates></vertex>
<vertex><coordinates><x>0</x><y>0</y><z>20</z></coordinates></vertex>
</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>)";

/// The greatest coordinates in a binary STL file, by its own numbers.
Vec3 reachOfStl(const QByteArray& bytes) {
    Vec3 reach(0.0);
    for (qsizetype facet = 84; facet + 50 <= bytes.size(); facet += 50) {
        std::array<glm::vec3, 3> corners{};
        std::memcpy(corners.data(), bytes.constData() + facet + 12, sizeof corners);
        reach = glm::max(reach, Vec3(glm::max(glm::max(corners[0], corners[1]), corners[2])));
    }
    return reach;
}

/// `row`, whose group is a storey.
SceneData storey() {
    SceneData scene = row();
    scene.names[0] = "Level 1";
    scene.properties[0] = makeProperties({{"IFC class", "IfcBuildingStorey"}});
    return scene;
}

} // namespace

class SafeDefaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingIsReplacedUnasked_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("file");
        const auto add = [](const char* line, const char* file) {
            QTest::addRow("%s: %s", line, file) << line << file;
        };
        for (const char* file : {"b.glb", "b.gltf", "b.stl", "b.ply", "b.lariat"}) {
            QTest::addRow("convert to %s", file) << QString("convert room.lariat ") + file << file;
        }
        add("select room.lariat --name Bolt --export b.glb", "b.glb");
        add("convert room.lariat b.obj", "b.mtl");
        add("convert room.lariat b.obj", "b.texture1.png");
        add("convert flat.obj b.obj", "b.mtl");
        add("convert room.lariat --export-each . --format obj", "Crate.mtl");
        for (const char* file : {"row.glb", "row.csv", "row-clashes.csv", "row-changes.csv", "room.glb"}) {
            add("run all.recipe row.lariat room.lariat", file);
        }
        add("run obj.recipe room.lariat", "room.mtl");
    }
    void nothingIsReplacedUnasked() {
        QFETCH(QString, line);
        QFETCH(QString, file);
        const Program program;
        putInputs(program);
        program.put("all.recipe", "export {name}.glb\ntable {name}.csv name\nclashes {name}-clashes.csv\n"
                                  "compare {name}-changes.csv viewed.lariat");
        program.put("obj.recipe", "export {name}.obj");
        program.put(file, "precious");
        const QStringList before = program.entries();

        const Outcome outcome = program.run(line);
        QCOMPARE(program.get(file), "precious");
        QCOMPARE(program.entries(), before);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains(file) && outcome.errors.contains("--overwrite"), qPrintable(outcome.errors));

        LARIAT_RUNS(program, line + " --overwrite");
        QVERIFY(program.get(file) != "precious");
    }

    void itSaysSoBeforeReading() {
        const Program program;
        for (const char* file : {"cut.lariat", "a.glb", "a.mtl", "a.png"}) {
            program.put(file, "unreadable");
        }
        program.put("a.recipe", "picture a.png");
        for (const char* line : {"convert cut.lariat a.glb", "convert cut.lariat a.obj", "picture cut.lariat a.png",
                                 "select cut.lariat --name a --export a.glb", "run a.recipe cut.lariat"}) {
            QVERIFY2(program.run(line).errors.contains("--overwrite"), line);
        }
    }

    void aDocumentMayBeSavedOverItselfButNoModel() {
        const Program program;
        putInputs(program);
        LARIAT_RUNS(program, "convert row.lariat row.lariat --overwrite --select name=Ball --delete");
        QCOMPARE(namesIn(program.objectsOf("row.lariat")), "Left Middle Right Core");

        const QByteArray model = program.get("flat.obj");
        QVERIFY(QFile::link(program.path("flat.obj"), program.path("link.stl")));
        program.put("r", "export room.lariat");
        for (const char* line :
             {"convert flat.obj flat.obj", onWindows ? "convert flat.obj FLAT.obj" : "convert flat.obj link.stl",
              "run r row.lariat room.lariat"}) {
            QVERIFY2(program.run(QString(line) + " --overwrite").errors.contains("it is the input"), line);
        }
        QCOMPARE(program.get("flat.obj"), model);
    }

    void whatIsHiddenStaysBehind_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("hidden");
        QTest::addColumn<bool>("counted");
        QTest::newRow("convert in.lariat out.glb") << "Left Middle Core" << "" << true;
        QTest::newRow("convert in.lariat out.obj") << "Left Middle Core" << "" << true;
        QTest::newRow("run r in.lariat") << "Left Middle Core" << "" << true;
        QTest::newRow("select in.lariat --where all --select name=Core --hide --export out.glb")
            << "Left Middle" << "" << false;
        QTest::newRow("convert in.lariat out.glb --show-all") << "Left Middle Right Core Ball" << "" << false;
        QTest::newRow("convert in.lariat out.glb --scope scene")
            << "Left Middle Right Core Ball" << "Right Ball" << false;
        QTest::newRow("convert in.lariat out.lariat") << "Left Middle Right Core Ball" << "Right Ball" << false;
    }
    void whatIsHiddenStaysBehind() {
        const Program program;
        SceneData scene = row();
        scene.flags[3] = scene.flags[5] = hiddenFlag;
        program.save("in.lariat", {scene});
        program.put("r", "export out.glb");
        const Outcome outcome = program.run(QTest::currentDataTag());
        QTEST(outcome.errors.contains("hidden: 2 objects"), "counted");

        const QJsonArray objects =
            program.objectsOf(program.entries().filter(QRegularExpression("^out.[^m]")).value(0));
        QJsonArray hidden;
        std::ranges::copy_if(objects, std::back_inserter(hidden),
                             [](const QJsonValue& o) { return o["hidden"].toBool(); });
        QTEST(namesIn(objects), "names");
        QTEST(namesIn(hidden), "hidden");
    }

    void whatCameHiddenFromGltfLeavesSo() {
        const Program program;
        SceneData scene = row();
        scene.flags[3] = hiddenFlag;
        program.save("in.lariat", {scene});
        LARIAT_RUNS(program, "convert in.lariat source.gltf --scope scene");
        LARIAT_RUNS(program, "convert source.gltf kept.lariat --select name=Ball --hide");
        LARIAT_RUNS(program, "convert kept.lariat out.gltf --share-meshes --gpu-instances");
        const QJsonArray nodes = QJsonDocument::fromJson(program.get("out.gltf"))["nodes"].toArray();
        const auto right = std::ranges::find_if(nodes, [](const QJsonValue& node) { return node["name"] == "Right"; });
        QVERIFY(right != nodes.end() && QJsonValue(*right)["extensions"]["KHR_node_visibility"]["visible"] == false);
        QVERIFY(!program.get("out.gltf").contains("Ball"));
        LARIAT_RUNS(program, "convert kept.lariat out.obj");
        QCOMPARE(namesIn(program.objectsOf("out.obj")), "Left Middle Core");
    }

    void anStlSuitsItsSource_data() {
        QTest::addColumn<Vec3>("reach");
        QTest::newRow("part.amf") << Vec3(10, 0, 20);
        QTest::newRow("part.lariat") << Vec3(10, 0, 20);
        QTest::newRow("part.amf --export-unit cm") << Vec3(1, 0, 2);
        QTest::newRow("part.amf --export-unit m --export-up y") << Vec3(0.01, 0.02, 0);
        QTest::newRow("part.glb") << Vec3(0.01, 0.02, 0);
    }
    void anStlSuitsItsSource() {
        QFETCH(Vec3, reach);
        const Program program;
        program.put("part.amf", uprightAmf);
        LARIAT_RUNS(program, "convert part.amf part.lariat");
        LARIAT_RUNS(program, "convert part.amf part.glb");
        LARIAT_RUNS(program, QString("convert %1 out.stl").arg(QTest::currentDataTag()));
        QCOMPARE_LT(glm::distance(reachOfStl(program.get("out.stl")), reach), 1e-5);
    }

    /// Each row is typed as options, and is also a recipe with a step for each of them.
    void optionsAreStepsInTheOrderTyped_data() {
        QTest::addColumn<QString>("names");
        QTest::addColumn<double>("firstX");
        const char* const all = "Left Middle Right Core Ball";
        QTest::newRow("--move 1,0,0 --scale 2,2,2 0,0,0") << all << -6.0;
        QTest::newRow("--scale 2,2,2 0,0,0 --move 1,0,0") << all << -7.0;
        QTest::newRow("--move 1,0,0 --move 1,0,0") << all << -2.0;
        QTest::newRow("--select name=Left --delete --move 5,0,0") << "Middle Right Core Ball" << 4.0;
        QTest::newRow("--select name=Nothing --delete --move 5,0,0") << all << 1.0;
        QTest::newRow("--select name=Nothing --move 5,0,0") << all << -4.0;
        QTest::newRow("--select name=Left --keep --duplicate --move 5,0,0") << "Left Left" << -4.0;
        QTest::newRow("--pick only /*/Left /*/Core --keep") << "Left Core" << -4.0;
    }
    void optionsAreStepsInTheOrderTyped() {
        const Program program;
        putInputs(program);
        const QString options = QTest::currentDataTag();
        program.put("r", QString(options).replace("--", "\n").toUtf8() + "\nexport steps.glb --scope shown");
        LARIAT_RUNS(program, "convert row.lariat options.glb " + options);
        LARIAT_RUNS(program, "run r row.lariat");
        QTEST(namesIn(program.objectsOf("options.glb")), "names");
        QTEST(program.objectsOf("options.glb").at(0)["min"][0].toDouble(), "firstX");
        QCOMPARE(program.get("steps.glb"), program.get("options.glb"));
    }

    void theSectionAndTheViewAreSaved_data() {
        QTest::addColumn<double>("top");
        QTest::newRow("--set-section 0,0,0 1,2,3") << 2.0;
        QTest::newRow("--set-section \"0,0,0 1,2,3\"") << 2.0;
        QTest::newRow("--end-section") << 0.0;
        QTest::newRow("--section-at-storey \"Level 1\"") << 0.2;
        QTest::newRow("--section-at-storey \"Level 1\" 500mm") << -0.5;
        QTest::newRow(R"(--section-at-storey """"Level 1""" 500mm")") << -0.5;
        QTest::newRow(
            "--set-section 0,0,0 1,2,3 --keep-view \"My view\" 9,9,9 0,0,0 --end-section --show-view \"My view\"")
            << 2.0;
    }
    void theSectionAndTheViewAreSaved() {
        QFETCH(double, top);
        const Program program;
        program.save("in.lariat", {storey(), {}, SavedView{{}, Box{Vec3(-9.0), Vec3(9.0)}}});
        LARIAT_RUNS(program, QString("convert in.lariat out.lariat ") + QTest::currentDataTag());
        const SavedView view = program.open("out.lariat").view.value();
        QCOMPARE_LT(std::abs((view.section ? view.section->box.max.y : 0) - top), 1e-9);
        QCOMPARE(view.camera.eye == Vec3(9.0), QString(QTest::currentDataTag()).contains("--show-view"));
    }

    void valuesAreTakenAsTheHelpShowsThem_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("row.lariat out.lariat --keep-set Doors") << "\"Doors\"";
        QTest::newRow("--keep-set \"Front doors\" row.lariat out.lariat") << "\"Front doors\"";
        QTest::newRow("--keep-set row.lariat out.lariat") << "\"Set 1\"";
        QTest::newRow("row.lariat --keep-query \"Small ones\" \"size < 1\" out.lariat") << "\"Small ones\"";
        QTest::newRow("row.lariat out.lariat --keep-query \"Small size < 1\"") << "\"Small\"";
        QTest::newRow("row.lariat out.lariat --new-material \"Dark oak\"") << "\"Dark oak\"";
        QTest::newRow("row.lariat out.lariat --select name=Ball --rename-each \"Part #\" 7") << "\"Part 7\"";
        QTest::newRow("row.lariat out.lariat --select name=Ball --rename-each \"Part-# 7\"") << "\"Part-7\"";
        QTest::newRow("row.lariat out.lariat --paint colour #ff0000") << "[1, 0, 0, 1]";
    }
    void valuesAreTakenAsTheHelpShowsThem() {
        QFETCH(QString, text);
        const Program program;
        putInputs(program);
        LARIAT_RUNS(program, QString("convert ") + QTest::currentDataTag());
        QVERIFY(program.run("info out.lariat --json").out.contains(text));
    }

    void clashesAndComparisonsAreSteps() {
        const Program program;
        putInputs(program);
        program.put("r", "select name = Left\nmove 0,1,0\nclashes pairs.csv\ncompare changes.csv row.lariat");
        LARIAT_RUNS(program, "run r row.lariat");
        QCOMPARE(QString(program.get("pairs.csv").mid(3)).remove('\r'), program.run("clashes row.lariat").out);
        QCOMPARE(program.get("changes.csv").mid(3), "change,path,details\r\nmoved,Row/Left,by 1 m\r\n");
    }

    void whatANewerLariatSavedIsNeverReplaced() {
        const Program program;
        const QByteArray newer = withChunk(encode({row()}), "note");
        program.put("row.lariat", newer);
        QVERIFY(program.run("convert row.lariat row.lariat --overwrite").errors.contains("it is the input"));
        QCOMPARE(program.get("row.lariat"), newer);
        LARIAT_RUNS(program, "convert row.lariat mine.lariat");
        LARIAT_RUNS(program, "convert mine.lariat mine.lariat --overwrite");
    }

    void furtherScenesStayBehindWithAPartAndLosePropertiesWithTheRest() {
        const Program program;
        program.put("lamps.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
            "scenes": [{"nodes": [0, 1]}, {"nodes": [2]}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
            "nodes": [{"name": "Near", "camera": 0}, {"name": "Far", "camera": 0},
                      {"name": "Backstage", "camera": 0, "extras": {"Code": "Secret"}}]})");
        LARIAT_RUNS(program, "convert lamps.gltf whole.gltf");
        QVERIFY(program.get("whole.gltf").contains("Secret"));
        LARIAT_RUNS(program, "select lamps.gltf --where name=Near --export part.gltf");
        QVERIFY(!program.get("part.gltf").contains("Backstage"));
        LARIAT_RUNS(program, "select lamps.gltf --where name=Near --export part.lariat");
        QVERIFY(!program.get("part.lariat").contains("Backstage"));
        LARIAT_RUNS(program, "convert lamps.gltf bare.lariat --no-properties");
        QVERIFY(program.get("bare.lariat").contains("Backstage") && !program.get("bare.lariat").contains("Secret"));
    }

    void whatIsTakenAwayIsInNoFurtherScene_data() {
        QTest::addColumn<QString>("edits");
        QTest::addColumn<QString>("names");
        QTest::newRow("nothing") << "" << "A B Backstage C Rig Secret";
        QTest::newRow("deleted") << "--select name=Secret --delete" << "A B Backstage C Rig";
        QTest::newRow("hidden") << "--select name=Secret --hide" << "A B Backstage C Rig";
        QTest::newRow("merged") << "--select \"name=B or name=C\" --merge all" << "A Backstage Merged Rig Secret";
        QTest::newRow("one kept") << "--select name=B --keep" << "B";
    }
    void whatIsTakenAwayIsInNoFurtherScene() {
        QFETCH(QString, edits);
        const Program program;
        program.put("set.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
            "scenes": [{"nodes": [0, 3, 4]}, {"nodes": [0, 5]}],
            "buffers": [{"byteLength": 36,
                         "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "meshes": [{"name": "M", "primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"name": "Rig", "children": [1, 2]}, {"name": "A", "mesh": 0}, {"name": "Secret", "mesh": 0},
                      {"name": "B", "mesh": 0}, {"name": "C", "mesh": 0}, {"name": "Backstage", "mesh": 0}]})");
        LARIAT_RUNS(program, "convert set.gltf direct.gltf " + edits);
        LARIAT_RUNS(program, "convert set.gltf saved.lariat " + edits);
        LARIAT_RUNS(program, "convert saved.lariat later.gltf");
        for (const char* file : {"direct.gltf", "later.gltf"}) {
            QStringList names = namesIn(QJsonDocument::fromJson(program.get(file))["nodes"]).split(' ');
            names.removeDuplicates();
            names.sort();
            QTEST(names.join(' '), "names");
        }
    }

    void aFileForEachObjectHasNothingOfTheWhole() {
        const Program program;
        program.put("a.ifc", ifcCubes("A@0,0,0 B@2,0,0").text());
        program.put("stage.gltf", stageGltf());
        LARIAT_RUNS(program, "select a.ifc --where all --export-each ifc --format gltf");
        QVERIFY(program.get("ifc/A.gltf").contains("IfcColumn") && !program.get("ifc/A.gltf").contains("IfcProject"));
        program.put("r.recipe", "export-each stage --scope scene --format gltf");
        const Outcome each = program.run("run r.recipe stage.gltf");
        QVERIFY2(each.errors.contains("Left out, since in no object or group"), qPrintable(each.errors));
        const QJsonObject crate = QJsonDocument::fromJson(program.get("stage/Crate.gltf")).object();
        QVERIFY(crate.contains("meshes") && !crate.contains("extras") && !crate["scenes"][0]["extras"].isObject());
    }

    void aGuessedUnitIsToldBeforeItBecomesAFact() {
        const Program program;
        program.put("part.obj", "v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n");
        QVERIFY(program.run("convert part.obj a.3mf").errors.contains("part.obj states no unit"));
        QVERIFY(!program.run("convert part.obj b.3mf --unit mm").errors.contains("no unit"));
    }

    void aClashTestTellsWhatItPassedOver() {
        const Program program;
        program.put("a.ifc", ifcCubes("A@0,0,0 B@0.5,0.2,0.2 C@5,0,0").text());
        LARIAT_RUNS(program, "convert a.ifc a.lariat --select name=B --hide");
        QVERIFY(program.run("clashes a.lariat").errors.contains("Not tested, since hidden: 1 object."));
        QCOMPARE(program.run("clashes a.lariat --between name=A --and name=C").errors, "");
    }
};

QTEST_GUILESS_MAIN(SafeDefaultsTest)
#include "safe_defaults_test.moc"
