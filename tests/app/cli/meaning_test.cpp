// What files mean, from the file to what is printed.
#include "tests/app/cli/program.h"
#include "tests/support/ifc_text.h"
#include "tests/support/step_text.h"

#include <QTest>

#include <filesystem>
#include <numbers>

using namespace lariat;
using namespace lariat::test;

namespace {

/// In millimetres. The storey's level is 3 m, and its walls start a metre above that.
QByteArray plantRoom() {
    IfcText ifc(IfcText::millimetres);
    const QByteArray layered = ifc.add(IfcText::block("0,2000,4000", "4000,100,100"));
    const QByteArray wall = ifc.element("Wall", "Wall", IfcText::block("0,0,4000", "4000,200,2000"));
    const QByteArray plain = ifc.element("WallStandardCase", "Plain", IfcText::block("0,900,4000", "4000,200,2000"));
    const QByteArray duct = ifc.element("DuctSegment", "Duct", layered);
    const QByteArray fan = ifc.element("Fan", "Fan", IfcText::block("0,3000,4000", "500,500,500"));
    const QByteArray storey =
        ifc.element("BuildingStorey", "First", {}, IfcText::placed("0,0,3000"), "$,.ELEMENT.,3000.");
    ifc.relate("RelAggregates", ifc.project, '(' + storey + ')');
    ifc.relate("RelContainedInSpatialStructure", '(' + QByteArrayList{wall, plain, duct}.join(',') + ')', storey);
    const auto group = [&](const QByteArray& kind, const QByteArray& name, const QByteArray& members) {
        const QByteArray made = ifc.rooted(kind, '\'' + name + "',$,$");
        ifc.relate("RelAssignsToGroup", '(' + members + "),$", made);
        return made;
    };
    group("System", "Air", group("DistributionSystem", "Supply, east", duct + ',' + fan));
    group("Zone", "Noisy", fan + ',' + wall);
    ifc.add("<PresentationLayerAssignment('M-DUCT',$,(" + layered + "),$)>");
    return ifc.text();
}

} // namespace

class MeaningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsByWhatThingsAre_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("names");
        const auto row = [](const char* query, const char* names) { QTest::newRow(query) << query << names; };
        row("class = IfcWall", "Wall Plain");
        row("class == IfcWall", "Wall");
        row("class = IfcDistributionElement", "Duct Fan");
        row("class != IfcWall", "Duct Fan");
        row("storey = First", "Wall Plain Duct");
        row("system = Noisy", "Wall Fan");
        row("system = 'Supply, east'", "Duct Fan");
        row("system = Air and system != Noisy", "Duct");
        row("not has system", "Plain");
        row("layer = m-*", "Duct");
        row("not has FireRating", "Wall Plain Duct Fan");
    }

    void findsByWhatThingsAre() {
        QFETCH(QString, query);
        QFETCH(QString, names);
        const Program lariat;
        std::ignore = lariat.put("a.ifc", plantRoom());
        const Outcome found = lariat.run("select a.ifc --json --where \"" + query + '"');
        QVERIFY2(found.status == 0, qPrintable(found.errors));
        QCOMPARE(namesIn(found.json()["selected"]), names);
    }

    void cutsAStoreyAboveItsStatedLevel() {
        const Program lariat;
        std::ignore = lariat.put("a.ifc", plantRoom());
        LARIAT_RUNS(lariat, "convert a.ifc cut.lariat --section-at-storey First");
        QCOMPARE_LT(std::abs(lariat.open("cut.lariat").view.value().section.value().bounds().max.y - 4.2), 1e-6);
    }

    void splitsAPartIntoItsBodies() {
        LARIAT_NEEDS_OPEN_CASCADE();
        StepText step;
        step.product("Case", step.cylinder("20.", "10.", 0, "Tray") + ',' + step.cylinder("2.", "30.", 0, "Peg") + ',' +
                                 step.sphere("1."));
        const Program lariat;
        std::ignore = lariat.put("case.step", step.text());
        LARIAT_RUNS(lariat, "convert case.step whole.lariat");
        LARIAT_RUNS(lariat, "convert whole.lariat parts.lariat --split bodies");
        QCOMPARE(namesIn(lariat.objectsOf("parts.lariat")), "Tray Peg Case 3");
        const double volume =
            lariat.run("select parts.lariat --name Peg --table volume").out.section('\n', 1).toDouble();
        QCOMPARE_LT(std::abs(volume / (std::numbers::pi * 120e-9) - 1), 1e-5);
    }

    void framesTheBulkOfAModel_data() {
        QTest::addColumn<int>("piers");
        QTest::addColumn<QByteArray>("marker");
        QTest::addColumn<bool>("leftOut");
        QTest::newRow("a base point") << 5 << QByteArray("0,0,0") << true;
        QTest::newRow("beside one object") << 1 << QByteArray("0,0,0") << true;
        QTest::newRow("a gate down the road") << 5 << QByteArray("3400300,5600000,0") << false;
    }

    void framesTheBulkOfAModel() {
        QFETCH(int, piers);
        QFETCH(QByteArray, marker);
        QFETCH(bool, leftOut);
        IfcText ifc;
        ifc.element("BuildingElementProxy", "Marker", IfcText::block("0,0,0", "2,2,2"), IfcText::placed(marker));
        for (int i = 0; i < piers; ++i) {
            ifc.element("Column", "Pier", IfcText::block("0,0,0", "2,2,9"),
                        IfcText::placed(QByteArray::number(3'400'000 + 8 * i) + ",5600000,0"));
        }
        const Program lariat;
        std::ignore = lariat.put("a.ifc", ifc.text());
        const Outcome seen = lariat.run("select a.ifc --view front --rect 0,0,1920,1080 --mode visible --json");
        QCOMPARE(namesIn(seen.json()["selected"]).count("Pier"), piers);
        QCOMPARE(namesIn(seen.json()["selected"]).contains("Marker"), !leftOut);
        QCOMPARE(seen.errors.contains("“Marker” lies"), leftOut);
    }

#ifdef Q_OS_LINUX
    void readsPathsThatAreNotUtf8() {
        const Program lariat;
        const std::filesystem::path root = lariat.path(".").toStdString();
        std::ignore = lariat.put("a.mtl", "newmtl Red\nKd 1 0 0");
        std::ignore = lariat.put("a.obj", "mtllib a.mtl\nusemtl Red\no Door\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        create_directory(root / "caf\xe9");
        rename(root / "a.mtl", root / "caf\xe9/a.mtl");
        rename(root / "a.obj", root / "caf\xe9/t\xfcr.obj");
        const QString line = "select caf\uFFFD/t\uFFFDr.obj --table name,material"; // as Qt gives the arguments
        QCOMPARE(lariat.run(line).out, "name,material\nDoor,Red\n");
        copy(root / "caf\xe9/t\xfcr.obj", root / "caf\xe9/t\xf6r.obj");
        QVERIFY(lariat.run(line).errors.contains("not UTF-8"));
        remove_all(root / "caf\xe9");
    }
#endif

    void readsANameThatWasCutWithinACharacter() {
        const QByteArray escapes = QByteArray("%%ud83d %ud83d%ude00 %ud83d").replace('%', '\\');
        const Program lariat;
        std::ignore = lariat.put("a.obj", "o NAME\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        LARIAT_RUNS(lariat, "convert a.obj a.gltf");
        std::ignore = lariat.put("a.gltf", lariat.get("a.gltf").replace("NAME", escapes));
        QCOMPARE(namesIn(lariat.objectsOf("a.gltf")), "\\ud83d \U0001F600 \uFFFD");
    }
};

QTEST_GUILESS_MAIN(MeaningTest)
#include "meaning_test.moc"
