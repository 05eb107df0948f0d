#include "core/io/import/archive.h"
#include "core/operations/insertion.h"
#include "core/scene/identity.h"
#include "tests/core/io/export/ifc_checks.h"
#include "tests/support/rounds.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

QByteArray dataOf(const QByteArray& text) {
    return text.mid(text.indexOf("DATA;"));
}

} // namespace

class IfcExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPartHasAllThatWasChosenAndNothingElse_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < rounds(150); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }
    void aPartHasAllThatWasChosenAndNothingElse() {
        QFETCH(int, seed);
        Random random(seed);
        const IfcHouse source(random);
        Handover job("house.ifc", source.ifc.text());
        const QStringList settings{"Pset_DoorCommon.FireRating \"EI 90 für\"",
                                   "Own.Width 0.24",
                                   "Common.Outside false",
                                   "Qto.Length 3.5m",
                                   "Common.Gap.Upper 0.03",
                                   "Site.Lot 7",
                                   "Loose \"a\\b\"",
                                   "density 2400"};
        QStringList steps;
        for (int left = seed % 8; left > 0; --left) {
            steps << editAtRandom(job, random, settings);
        }
        if (random.chance(0.5)) {
            job.saveAndOpen();
        }
        const Scene scene = job.scene();
        const bool isAll = random.chance(0.3);
        const NodeSet chosen =
            isAll ? scene.objects() : someOf(scene.objects() & scene.shown(), random.between(0, 0.5), random);
        job.select(chosen);
        job.run(isAll ? "export @part.ifc --scope shown" : "export @part.ifc");

        const QByteArray text = job.get("part.ifc");
        QCOMPARE(flawOf(text), "");
        QCOMPARE(repeatedGuidIn(text), "");
        QVERIFY(text.contains("IFCMAPCONVERSION"));
        const Scene part = job.read("part.ifc");
        const bool withStoreys = !steps.contains("group"); // which may take things out of theirs in the scene alone
        const QString wrong =
            differences(linesOf(scene, chosen, withStoreys), linesOf(part, part.objects(), withStoreys));
        QVERIFY2(wrong.isEmpty(), qPrintable(steps.join(" | ") + '\n' + wrong));

        QStringList paints;
        for (const NodeId id : chosen) {
            paints << toQString(scene.material(scene.mesh(id).materials.front()).name);
        }
        for (const QByteArray& tag : source.tags) {
            const bool isChosen = paints.contains("Paint " + tag);
            QVERIFY2(text.contains("Paint " + tag) == isChosen, tag);
            const bool mayHold =
                tag == source.tags.front() || isAll; // a site keeps its properties, and so does a room in a whole
            QVERIFY2(isChosen || mayHold || !text.contains("Secret " + tag), tag);
            QVERIFY2(isChosen || !(text.contains("Hole in " + tag) || text.contains("Port of " + tag)), tag);
            QVERIFY2(!isChosen || text.contains("Port of " + tag) == source.ifc.text().contains("Port of " + tag), tag);
        }
    }

    void theWholeIsTheSameModel() {
        Handover job("house.ifc", house());
        job.run("export @same.ifc --scope shown; export @same.ifczip --scope scene");
        QCOMPARE(dataOf(job.get("same.ifc")), dataOf(house()));
        QCOMPARE(dataOf(Archive(job.get("same.ifczip")).read("same.ifc")), dataOf(house()));
        QCOMPARE(job.notes + job.context.texts(true), QStringList());
    }

    void whatIsNotShownStaysUnlessAPartIsPicked_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<int>("notes");
        QTest::addColumn<bool>("unusedType");
        QTest::addColumn<int>("rooms");
        QTest::newRow("one deleted") << "select name = T001x; delete" << 2 << true << 2;
        QTest::newRow("a door changed") << "select name = T002x; set-property A.B c" << 2 << true << 2;
        QTest::newRow("one kept") << "select name = T001x; keep" << 0 << false << 0;
        QTest::newRow("all but one kept") << "rooms show; select not name = T001x; keep" << 0 << false << 2;
        QTest::newRow("one isolated") << "select name = T001x; isolate" << 0 << false << 0;
        QTest::newRow("one hidden") << "select name = T001x; hide" << 0 << false << 2;
    }
    void whatIsNotShownStaysUnlessAPartIsPicked() {
        QFETCH(QString, steps);
        for (const bool saved : {false, true}) {
            Handover job("house.ifc", house());
            job.run(steps);
            if (saved) {
                job.saveAndOpen();
            }
            job.run("export @out.ifc --scope shown");
            const QByteArray text = job.get("out.ifc");
            QTEST(static_cast<int>(text.count("A note")), "notes");
            QTEST(text.contains("Unused type"), "unusedType");
            QTEST(static_cast<int>(text.count("IFCSPACE(")), "rooms");
            QCOMPARE(job.notes.join(' ').contains("annotations"), !text.contains("A note"));
        }
    }

    void aDeletedRoomKeepsNoneOfItsProperties() {
        Handover job("house.ifc", house());
        job.run("rooms show; select class = IfcSpace");
        const QByteArray room = QByteArray::fromStdString(job.scene().name(*job.runner->selection().begin()));
        QVERIFY(house().contains("Secret " + room));
        job.run("delete; export @out.ifc --scope shown");
        QVERIFY(job.get("out.ifc").contains(room) && !job.get("out.ifc").contains("Secret " + room));
    }

    void connectionsStayBetweenWhatIsChosen() {
        Handover job("house.ifc", house());
        job.run("select name = T001x or name = T003x or name = T007x or name = T002x or name = T006x; export @out.ifc");
        const QByteArray text = job.get("out.ifc");
        QCOMPARE(text.count("IFCRELCONNECTSELEMENTS"), 1);
        QCOMPARE(text.count("IFCRELVOIDSELEMENT"), 3);
        QCOMPARE(text.count("IFCRELFILLSELEMENT"), 1);
        QVERIFY(!text.contains("Water") && !text.contains("Level 3000"));
    }

    void aGroupOfTheUsersLeavesItsMembersInTheirStoreys() {
        Handover job("house.ifc", house());
        const Scene before = job.scene();
        job.run("select class = IfcDoor or class = IfcRailing; group; export @out.ifc --scope shown");
        const Scene back = job.read("out.ifc");
        QCOMPARE(differences(linesOf(before, before.objects(), true), linesOf(back, back.objects(), true)), "");
        QCOMPARE(job.notes.filter("groups that you have made").size(), 1);
    }

    void aDoorCopiedWithItsWallFillsTheCopysOpening() {
        Handover job("house.ifc", house());
        job.run("select name = T001x or name = T002x; duplicate; move 0,0,9; export @out.ifc");
        const QByteArray text = job.get("out.ifc");
        QCOMPARE(text.count("IFCRELFILLSELEMENT"), 1);
        QCOMPARE(text.count("IFCOPENINGELEMENT"), 1);
    }

    void aValueKeepsItsTypeAndUnit_data() {
        QTest::addColumn<QByteArray>("property");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QByteArray>("written");
        const auto row = [](const char* name, const char* property, const char* setting, const char* written) {
            QTest::newRow(name) << QByteArray(property) << QString(setting) << QByteArray(written);
        };
        row("length", "PropertySingleValue('P',$,IFCPOSITIVELENGTHMEASURE(200.),$)", "P \"24 cm\"",
            "IFCPOSITIVELENGTHMEASURE(240.)");
        row("own unit", "PropertySingleValue('P',$,IFCLENGTHMEASURE(2.),<SIUnit(*,.LENGTHUNIT.,.CENTI.,.METRE.)>)",
            "P 0.5", "IFCLENGTHMEASURE(50.),#");
        row("kelvin",
            "PropertySingleValue('P',$,IFCTHERMODYNAMICTEMPERATUREMEASURE(300.),<SIUnit(*,."
            "THERMODYNAMICTEMPERATUREUNIT.,$,.KELVIN.)>)",
            "P 20", "MEASURE(293.15)");
        row("digits as text", "PropertySingleValue('P',$,IFCIDENTIFIER('a'),$)", "P 007", "IFCIDENTIFIER('007')");
        row("integer", "PropertySingleValue('P',$,IFCINTEGER(3),$)", "P 4", "IFCINTEGER(4)");
        row("no longer one", "PropertySingleValue('P',$,IFCINTEGER(3),$)", "P 4.5", "IFCREAL(4.5)");
        row("small", "PropertySingleValue('P',$,IFCREAL(3.),$)", "P 1e-20", "IFCREAL(1.E-20)");
        row("logical", "PropertySingleValue('P',$,IFCLOGICAL(.U.),$)", "P true", "IFCLOGICAL(.T.)");
        row("escapes", "PropertySingleValue('P',$,IFCTEXT('a'),$)", "P \"l'é\\\"", R"(IFCTEXT('l''\X2\00E9\X0\\\'))");
        row("one of its words",
            "PropertyEnumeratedValue('P',$,(IFCLABEL('A')),<PropertyEnumeration('E',(IFCLABEL('A'),IFCLABEL('B')),$)>)",
            "P B", "(IFCLABEL('B')),#");
        row("another word",
            "PropertyEnumeratedValue('P',$,(IFCLABEL('A')),<PropertyEnumeration('E',(IFCLABEL('A'),IFCLABEL('B')),$)>)",
            "P C", "(IFCLABEL('C')),$");
        row("list", "PropertyListValue('P',$,(IFCLENGTHMEASURE(1.),IFCLENGTHMEASURE(2.)),$)", "P [1,2.5]",
            "(IFCLENGTHMEASURE(1000.),IFCLENGTHMEASURE(2500.))");
        row("nested", "ComplexProperty('P',$,'u',(<PropertySingleValue('Q',$,IFCAREAMEASURE(1.),$)>))", "P.Q 2",
            "IFCAREAMEASURE(2.)");
        row("attribute", "PropertySingleValue('P',$,IFCLABEL('a'),$)", "OverallHeight 2.1", ",2100.,900.)");
        row("description", "PropertySingleValue('P',$,IFCLABEL('a'),$)", "\"IFC description\" Oak", "'Door','Oak',");
        row("a rating", "PropertySingleValue('P',$,IFCLABEL('a'),$)", "Pset_DoorCommon.FireRating 60",
            "IFCLABEL('60')");
    }
    void aValueKeepsItsTypeAndUnit() {
        QFETCH(QByteArray, property);
        QFETCH(QString, setting);
        QFETCH(QByteArray, written);
        IfcText ifc(IfcText::millimetres);
        const QByteArray door =
            ifc.element("Door", "Door", IfcText::block("0,0,0", "900,50,2000"), "$", "$,2000.,900.");
        ifc.relate("RelDefinesByProperties", '(' + door + ')',
                   ifc.rooted("PropertySet", "'Set',$,(<" + property + ">)"));
        Handover job("door.ifc", ifc.text());
        job.run("select class = IfcDoor; set-property " + setting + "; export @out.ifc");
        QVERIFY2(job.get("out.ifc").contains(written), job.get("out.ifc"));
        const Scene back = job.read("out.ifc");
        const NodeId before = *job.scene().objects().begin();
        for (const Property& change : job.scene().changedProperties(before)) {
            QCOMPARE(toQString(propertyOf(back, *back.objects().begin(), change.key)), toQString(change.value));
        }
    }

    void noEditOfAnEnumerationIsLost() {
        IfcText ifc;
        for (const QByteArray word : {"SLIDING_TO_LEFT", "NOTDEFINED"}) {
            ifc.element("Door", word, IfcText::block("0,0,0", "1,1,1"), "$", "$,$,$,.DOOR.,." + word + ".,$");
        }
        Handover job("doors.ifc", ifc.text());
        QVERIFY(errorFrom([&] {
                    job.run("select name = SLIDING*; set-property OperationType Swings");
                }).contains("cannot be changed"));
        job.run("select name = NOTDEFINED; set-property OperationType Folds; set-property OperationType Swings; export "
                "@out.ifc");
        const Scene back = job.read("out.ifc");
        QCOMPARE(toQString(propertyOf(back, *back.objects().begin(), "OperationType")), "Swings");
    }

    void refusesByNameAndWritesNothing_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("message");
        QTest::newRow("scaled") << "select name = T003x; scale 2,2,2; select-all; export @out.ifc" << "“T003x”";
        QTest::newRow("mirrored") << "select name = T003x; scale -1,1,1; export @out.ifc" << "“T003x”";
        QTest::newRow("merged") << "select name = T003x or name = T005x; merge all; export @out.ifc" << "reshaped";
        QTest::newRow("the last of a folder")
            << "select name = T025x; scale 2,2,2; select-all; export-each @out --format ifc" << "“T025x”";
        QTest::newRow("as STEP") << "select name = T003x; export @out.step" << "“T003x”";
        QTest::newRow("over its source") << "select-all; export @house.ifc --overwrite" << "it is the input";
    }
    void refusesByNameAndWritesNothing() {
        QFETCH(QString, steps);
        QFETCH(QString, message);
        Handover job("house.ifc", house());
        const QString error = errorFrom([&] { job.run(steps); });
        QVERIFY2(error.contains(message), qPrintable(error));
        QCOMPARE(job.entries().filter("."), QStringList{"house.ifc"});
        QCOMPARE(job.entries("out"), QStringList());
    }

    void saysHowToGoOnWithoutItsSource() {
        Handover job("house.ifc", house());
        job.run("select name = T002x; set-property Pset_DoorCommon.FireRating T90");
        const auto exporting = [&] { return errorFrom([&] { job.run("export @out.ifc"); }); };
        QVERIFY(QFile::remove(job.path("house.ifc")));
        QVERIFY(exporting().contains("relink"));
        job.put("house.ifc",
                house().replace("Brick", "Stone").replace("DATA;\n", "DATA;\n#90000=IFCDIRECTION((1.,0.));\n"));
        QVERIFY(exporting().contains("Reload"));
        job.run("reload; select name = T001x or name = T002x");
        QCOMPARE(exporting(), "");
        const QByteArray text = job.get("out.ifc");
        QVERIFY(text.contains("Stone") && text.contains("T90"));
    }

    void writesAFileForEachStoreyOrModel() {
        Handover job("house.ifc", house());
        job.run("pick only /*/T000x/Building/Level%200 /*/T000x/Building/Level%203000; export-each @storeys "
                "--format ifc --per group");
        QCOMPARE(job.entries("storeys"), (QStringList{"Level 0.ifc", "Level 3000.ifc"}));
        QCOMPARE(job.read("storeys/Level 0.ifc").objects().size(), 13U);
        QVERIFY(!job.get("storeys/Level 0.ifc").contains("Level 3000"));

        const Handover other("tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        job.runner->apply(insertScene(job.scene(), other.scene().data(), {}));
        const QString error = errorFrom([&] { job.run("export @both.ifc --scope shown"); });
        QVERIFY2(error.contains("“tri”") && error.contains("--per model"), qPrintable(error));
        job.run("export-each @models --per model --scope shown");
        QCOMPARE(job.entries("models"), (QStringList{"house.ifc", "tri.glb"}));
        QCOMPARE(dataOf(job.get("models/house.ifc")), dataOf(house()));
    }

    void leavesOutThePropertiesOnRequest() {
        Handover job("house.ifc", house());
        job.run("export @out.ifc --scope shown --no-properties");
        QVERIFY(!job.get("out.ifc").contains("IFCPROPERTY"));
        QCOMPARE(job.read("out.ifc").objects().size(), job.scene().objects().size());
    }
};

QTEST_GUILESS_MAIN(IfcExportTest)
#include "ifc_export_test.moc"
