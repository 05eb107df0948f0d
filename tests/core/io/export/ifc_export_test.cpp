#include "core/io/import/archive.h"
#include "core/operations/insertion.h"
#include "core/operations/structure.h"
#include "core/query/key.h"
#include "core/scene/renumbering.h"
#include "tests/core/io/export/ifc_house.h"
#include "tests/support/handover.h"
#include "tests/support/rounds.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

QByteArray house(int seed = 1) {
    Random random(seed);
    return IfcHouse(random).ifc.text();
}

QByteArray dataOf(const QByteArray& text) {
    return text.mid(text.indexOf("DATA;"));
}

/// A site is one element with its body, which so takes its group's name, and cannot go into a storey.
QStringList linesOf(const Scene& scene, const NodeSet& objects, bool withStoreys) {
    const std::vector<std::string_view> storeys = inheritedTexts(scene, QueryKey("storey"));
    QStringList lines;
    for (const NodeId id : objects& scene.objects()) {
        const QString line = describe(scene, id, {"IFC space"});
        lines << (ifcClassOf(scene, id) == "IfcSite" ? line.mid(toQString(scene.name(id)).size())
                                                     : line + " in " + toQString(withStoreys ? storeys[id] : ""));
    }
    return lines;
}

/// A wall with an opening, which two layers fill, and a plain one.
QByteArray layeredWall() {
    IfcText ifc;
    const auto element = [&](const char* type, const char* name, const char* corner, const char* size) {
        return ifc.element(type, name, IfcText::block(corner, size));
    };
    const QByteArray wall = element("Wall", "Layered", "0,0,0", "4,0.3,3");
    ifc.relate("RelAggregates", wall,
               '(' + element("BuildingElementPart", "Brick", "0,0,0", "4,0.1,3") + ',' +
                   element("BuildingElementPart", "Block", "0,0.1,0", "4,0.2,3") + ')');
    ifc.relate("RelDefinesByProperties", '(' + wall + ')',
               ifc.rooted("PropertySet", "'Wall',$,(<PropertySingleValue('Fire',$,IFCLABEL('R30'),$)>,"
                                         "<PropertySingleValue('Cost',$,IFCREAL(100.),$)>)"));
    ifc.relate("RelVoidsElement", wall, element("OpeningElement", "Hole", "1,-1,0", "1,2,2"));
    ifc.relate("RelContainedInSpatialStructure", '(' + wall + ',' + element("Wall", "Plain", "0,5,0", "4,0.3,3") + ')',
               ifc.element("BuildingStorey", "Ground", ""));
    return ifc.text();
}

QString repeatedGuidIn(const QByteArray& text) {
    static const QRegularExpression guid(R"(=IFC\w+\('([\w$]{22})')");
    QSet<QString> seen;
    for (const QRegularExpressionMatch& match : guid.globalMatch(text)) {
        if (seen.contains(match.captured(1))) {
            return match.captured();
        }
        seen.insert(match.captured(1));
    }
    return {};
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

    void aWallGoesWhereItsLayersGo_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("walls"); // with where each starts along x
        const auto row = [](const char* steps, const char* walls) { QTest::newRow(steps) << steps << walls; };
        row("select name = B*k; delete; select-all", "Plain@0");
        row("select name = B*k; move 5,0,0; select-all", "Layered@5 Plain@0");
        row("select name = B*k; duplicate; move 5,0,0; select-all", "Layered@0 Layered@5 Plain@0");
        row("select name = B*k; move 5,0,0 own; select-all", "Layered@5 Plain@0");
        row("select name = B*k; place position x 5; select-all", "Layered@5 Plain@0");
        row("select name = B*k; move 4.4,0,0; snap-to-grid 5; select-all", "Layered@5 Plain@0");
        row("select name = Plain; move 5,0,0; select class = IfcWall; align x high", "Layered@5 Plain@5");
        row("select name = B*k; rename Cavity; select-all", "Cavity@0 Plain@0");
        row("select name = B*k; select-parent; ungroup; select name = B*k; delete; select-all", "Plain@0");
        row("select name = B*k; hide; select-all", "Plain@0");
        row("select class = IfcWall", "Layered@0 Plain@0");
        row("select class = IfcWall and not name = Plain", "Layered@0");
    }
    void aWallGoesWhereItsLayersGo() {
        QFETCH(QString, steps);
        Handover job("wall.ifc", layeredWall());
        job.run(steps + "; export @out.ifc");
        QCOMPARE(repeatedGuidIn(job.get("out.ifc")), "");
        const Scene out = job.read("out.ifc");
        QStringList walls;
        for (const NodeId id : out.objects()) {
            if (ifcClassOf(out, id) == "IfcWall") {
                walls << toQString(out.name(id)).section(' ', 0, 0) + '@' +
                             QString::number(std::lround(out.looseBounds(id).min.x));
            } else { // a layer has its wall's opening
                const double volume = out.geometry(id).volume(out.world(id).linear).value_or(0);
                QCOMPARE(std::lround(volume * 100), out.name(id).starts_with("Brick") ? 100 : 200);
            }
        }
        walls.sort();
        QTEST(walls.join(' '), "walls");
    }

    void aPropertyThatLayersHaveFromTheirWallIsTheWalls() {
        Handover job("wall.ifc", layeredWall());
        job.run("select Fire = R30; table @t.csv \"IFC GUID,Fire\"; table @sum.csv sum(Cost) --by class");
        QVERIFY(!job.get("sum.csv").contains("200"));
        job.run("properties-from @t.csv");
        QVERIFY(std::ranges::all_of(job.scene().nodes(),
                                    [&](NodeId id) { return job.scene().changedProperties(id).empty(); }));
        job.run("set-property Fire R90; export @out.ifc");
        const Scene out = job.read("out.ifc");
        for (const NodeId id : out.objects()) {
            QCOMPARE(propertyOf(out, id, "Wall.Fire"), out.name(id) == "Layered" ? "R90" : "");
        }
        job.run("set-property Own.New x; export @new.ifc");
        const Scene more = job.read("new.ifc");
        for (const NodeId id : more.objects()) {
            QCOMPARE(propertyOf(more, id, "Own.New"), more.name(id) == "Layered" ? "x" : "");
        }
        job.put("two.csv", "name,Fire\nBrick,R60\nBlock,R120\n");
        job.run("properties-from @two.csv");
        QVERIFY(job.context.texts(true).join(' ').contains("has changed it otherwise"));
        job.run("remove-property Fire; export @bare.ifc");
        QVERIFY(!job.get("bare.ifc").contains("'Fire'"));
    }

    void whatIsPastedBackIntoASavedDocumentOutlivesAReload() {
        const QByteArray row =
            "o A\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\no B\nv 5 0 0\nv 6 0 0\nv 5 2 0\nf -3 -2 -1\n";
        Handover job("row.obj", row);
        job.run("select name = A");
        const QByteArray cut = encode(copyOf(job.scene(), job.runner->selection()));
        job.run("delete");
        job.saveAndOpen();
        job.runner->apply(insertScene(job.scene(), decode(cut).scene, {}));
        job.put("next.obj", row + "# another revision\n");
        job.run("replace row @next.obj");
        QCOMPARE(job.scene().objects().size(), 2U);
    }

    void anExportCanBeEditedAndWrittenAgain() {
        Handover job("house.ifc", house());
        job.run("select name = T001x; move-into \"/*/T000x/Building/Level 3000\"; export @a.ifc --scope shown");
        job.open("b.ifc", job.get("a.ifc"));
        job.run("select name = T003x; move-into \"/*/T000x/Building/Level 3000\"; export @c.ifc --scope shown");
        QCOMPARE_GT(job.get("c.ifc").count("IFCRELCONTAINED"), job.get("a.ifc").count("IFCRELCONTAINED"));
        QCOMPARE(repeatedGuidIn(job.get("c.ifc")), "");
    }

    void aRevisionThatBuildsOnAnExportDoublesNoEdit_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        for (const QString chosen : {"select name = T001x; ", "select path = Stair; ", "select-all; "}) {
            QTest::newRow(qPrintable(chosen + "moved")) << chosen + "move 0,50,0; rotate 0,30,0" << "";
        }
        for (const QString chosen : {"select name = T001x; ", "select path = Stair; "}) {
            QTest::newRow(qPrintable(chosen + "copied")) << chosen + "duplicate; move 0,50,0" << "lock";
            QTest::newRow(qPrintable(chosen + "moved on")) << chosen + "duplicate; move 0,50,0" << "move 1,0,0";
        }
    }
    void aRevisionThatBuildsOnAnExportDoublesNoEdit() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Handover job("house.ifc", house());
        job.run(before + "; export @next.ifc --scope shown; " + after);
        const NodeSet locked = job.scene().locked();
        const QStringList lines = linesOf(job.scene(), job.scene().objects(), true);
        const std::size_t nodes = job.scene().nodes().size();
        job.run("replace house @next.ifc; export @again.ifc --scope shown");
        QCOMPARE(differences(lines, linesOf(job.scene(), job.scene().objects(), true)), "");
        QCOMPARE(job.scene().nodes().size(), nodes);
        QCOMPARE(job.scene().locked(), locked);
        QCOMPARE(repeatedGuidIn(job.get("again.ifc")), "");
    }

    void partsThatArePastedInTurnAreOneModel() {
        Handover job("house.ifc", house());
        const Scene whole = job.scene();
        job.runner.emplace(Contents(), job.context, Runner::Interactive);
        NodeSet pasted;
        for (const char* name : {"T003x", "T001x", "T016x"}) {
            const NodeId id = *std::ranges::find(whole.order(), name, [&](NodeId each) { return whole.name(each); });
            job.runner->apply(insertScene(job.scene(), decode(encode(copyOf(whole, {id}))).scene, {}));
            pasted.insert(id);
        }
        QCOMPARE(modelsOf(job.scene(), job.scene().nodes()).size(), 1U);
        job.saveAndOpen();
        job.run("export @out.ifc --scope scene");
        const Scene out = job.read("out.ifc");
        QCOMPARE(differences(linesOf(whole, pasted, true), linesOf(out, out.objects(), true)), "");
    }

    void aWallThatBothHaveMovedIsAConflict() {
        Handover job("wall.ifc", layeredWall());
        job.run("select name = B*k; move 1,0,0; export @next.ifc --scope shown; move 1,0,0; replace wall @next.ifc");
        QCOMPARE(job.context.texts(true).filter("“Layered” has moved in the file too").size(), 1);
    }

    void aDeletedBodyOfAGroupStaysAway() {
        Handover job("house.ifc", house());
        job.run("select class = IfcSite; delete");
        const std::size_t left = job.scene().objects().size();
        job.put("next.ifc", house().replace("'Water'", "'Gas'"));
        job.run("replace house @next.ifc");
        QCOMPARE(job.scene().objects().size(), left);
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
#include "core/scene/identity.h"
#include "ifc_export_test.moc"
