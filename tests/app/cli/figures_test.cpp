// Clashes, quantities and small files, from IFC and STEP to what is printed.
#include "core/math/decompose.h"
#include "tests/app/cli/program.h"
#include "tests/support/ifc_text.h"
#include "tests/support/layered_wall.h"
#include "tests/support/shapes.h"
#include "tests/support/step_text.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// In metres, standing on the origin. It is turned, so that its facets are not those of another.
QByteArray upright(const QByteArray& profile, const QByteArray& turn = "1,0,0") {
    return "<ExtrudedAreaSolid(<" + profile + ">," + IfcText::at("0,0,0", "{0,0,1},{" + turn + '}') + ",{0,0,1},2.)>";
}

QString pairsIn(const Outcome& clashes) {
    QStringList pairs;
    for (const QJsonValue pair : clashes.json()["pairs"].toArray()) {
        pairs << pair["a"]["name"].toString() + '|' + pair["b"]["name"].toString();
    }
    return clashes.status == 0 ? pairs.join(' ') : clashes.errors;
}

QByteArray listOf(const QByteArrayList& members) {
    return '(' + members.join(',') + ')';
}

/// Walls, of which one is of layers and one is open, a beam with a bar, a stair without a body, a room, and the air.
QByteArray house() {
    IfcText ifc;
    const auto element = [&](const char* type, const char* name, const char* corner, const char* size) {
        return ifc.element(type, name, IfcText::block(corner, size));
    };
    const QByteArray layered = addLayeredWall(ifc);
    const QByteArray stair = ifc.element("Stair", "Stair", "");
    ifc.relate("RelAggregates", stair, listOf({element("StairFlight", "Flight", "9,0,6", "1,2,1")}));
    ifc.relate("RelContainedInSpatialStructure", listOf({stair}), ifc.element("BuildingStorey", "Attic", ""));
    const QByteArray beam = element("Beam", "Beam", "0,2,2", "4,0.5,0.5");
    ifc.relate("RelAggregates", beam, listOf({element("ReinforcingBar", "Bar", "0,2.1,2.1", "4,0.02,0.02")}));
    const QByteArray low = element("Wall", "Low", "0,5,3", "2,0.5,2");
    const QByteArray high = element("Wall", "High", "3,5,3", "2,0.5,3");
    const QByteArray open = ifc.element(
        "Wall", "Open",
        "<TriangulatedFaceSet(<CartesianPointList3D(((0.,9.,3.),(2.,9.,3.),(0.,9.,5.)))>,$,$,((1,2,3)),$)>");
    for (const QByteArray& wall : {low, high}) {
        ifc.relate("RelDefinesByProperties", listOf({wall}),
                   ifc.rooted("PropertySet", "'P',$,(<PropertySingleValue('U',$,IFCREAL(0.25),$)>)"));
        ifc.relate("RelDefinesByProperties", listOf({wall}),
                   ifc.rooted("ElementQuantity", "'Q',$,$,(<QuantityLength('Run',$,$,2.,$)>)"));
    }
    const QByteArray concrete = ifc.add("<Material('Concrete',$,$)>");
    ifc.add(
        "<MaterialProperties('Pset_MaterialCommon',$,(<PropertySingleValue('MassDensity',$,IFCMASSDENSITYMEASURE(2.4),"
        "<DerivedUnit((<DerivedUnitElement(<SIUnit(*,.MASSUNIT.,$,.GRAM.)>,1)>,<DerivedUnitElement("
        "<SIUnit(*,.LENGTHUNIT.,.CENTI.,.METRE.)>,-3)>),.MASSDENSITYUNIT.,$)>)>)," +
        concrete + ")>");
    ifc.relate("RelAssociatesMaterial", listOf({low}), concrete);
    ifc.relate("RelContainedInSpatialStructure",
               listOf({layered, beam, element("Space", "Room", "0,1,0", "4,3,3"),
                       element("ExternalSpatialElement", "Air", "-9,-9,-9", "30,30,30")}),
               ifc.element("BuildingStorey", "Ground", ""));
    ifc.relate("RelContainedInSpatialStructure", listOf({low, high, open}), ifc.element("BuildingStorey", "First", ""));
    return ifc.text();
}

/// Two pairs of pins, and one pin more that runs a fifth of a millimetre into the first.
QByteArray machine() {
    StepText step;
    const auto all = step.product("All");
    const auto pair = step.product("Pair");
    const auto pin = step.product("Pin", step.cylinder("5.", "20."));
    step.add("<PROPERTY_DEFINITION_REPRESENTATION(<PROPERTY_DEFINITION('material property','density of part'," +
             pin.definition +
             ")>,<REPRESENTATION('density',(<MEASURE_REPRESENTATION_ITEM('density measure',POSITIVE_RATIO_MEASURE(8.),"
             "<DERIVED_UNIT((<DERIVED_UNIT_ELEMENT(<(MASS_UNIT()NAMED_UNIT(*)SI_UNIT($,.GRAM.))>,1.)>,"
             "<DERIVED_UNIT_ELEMENT(<(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.))>,-3.)>))>)>),$)>)>");
    step.place(pair, pin, "");
    step.place(pair, pin, "", StepText::frame("20.,0.,0."));
    step.place(all, pair, "");
    step.place(all, pair, "", StepText::frame("0.,50.,0."));
    step.place(all, pin, "", StepText::frame("2.,0.,19.8"));
    return step.text();
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

    Program program_;

private Q_SLOTS:
    void initTestCase() {
        program_.put("house.ifc", house());
        program_.put("show.recipe", "show-all\nshow --on /*/Ground/Layered/Layered\nexport shown.lariat --scope scene");
        LARIAT_RUNS(program_, "run show.recipe house.ifc");
        LARIAT_RUNS(program_, "convert house.ifc locked.lariat --select name=High --lock");
    }

    void eachMeasureHasItsOwnUnit_data() {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("unit");
        const auto row = [](const char* key, const char* right, const char* wrong, const char* unit) {
            QTest::newRow(key) << right << wrong << QString::fromUtf8(unit);
        };
        row("size", "2000mm", "2m2", " m");
        row("area", "12m2", "12m", " m²");
        row("footprint", "10000cm2", "1m", " m²");
        row("side", "4m2", "4m", " m²");
        row("volume", "2000l", "2m2", " m³");
        row("mass", "4800", "4800m", " kg");
    }
    void eachMeasureHasItsOwnUnit() {
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, unit);
        const QString key = QTest::currentDataTag();
        const QString select = "select house.ifc --name Low --where " + key + '=';
        QVERIFY(program_.run(select + right).out.endsWith("/Low\n"));
        QCOMPARE(program_.run(select + wrong).status, 1);
        LARIAT_RUNS(program_, "select house.ifc --name Low --export low.lariat --overwrite --colour-by " + key);
        const QString label = QString::fromStdString(program_.open("low.lariat").scene.materials[0].name);
        QVERIFY2(label.endsWith(unit), qPrintable(label));
    }

    void piecesKeepAllButTheIdentityAndTheQuantitiesOfTheWhole_data() {
        QTest::addColumn<QString>("cut");
        QTest::newRow("split") << "select all\nsplit loose";
        QTest::newRow("separate") << "select --level face --view top --rect 0,0,960,1080 --rule enclose\nseparate";
    }
    void piecesKeepAllButTheIdentityAndTheQuantitiesOfTheWhole() {
        QFETCH(QString, cut);
        IfcText ifc;
        const QByteArray wall =
            ifc.element("Wall", "Twin", IfcText::block("0,0,0", "1,1,1") + ',' + IfcText::block("2,0,0", "1,1,1"));
        ifc.relate("RelDefinesByProperties", listOf({wall}),
                   ifc.rooted("ElementQuantity", "'Q',$,$,(<QuantityLength('Run',$,$,2.,$)>)"));
        program_.put("twin.ifc", ifc.text());
        program_.put("cut.txt", cut.toUtf8() + "\nexport cut.lariat --scope scene\n");
        LARIAT_RUNS(program_, "run cut.txt twin.ifc --overwrite");
        const QJsonArray objects = program_.objectsOf("cut.lariat");
        QCOMPARE(objects.size(), 2);
        QCOMPARE(objects.last()["properties"].toObject(), QJsonObject({{"IFC class", "IfcWall"}}));
    }

    void aMaterialThatIsRenamedForSomeHasJustThatName() {
        LARIAT_RUNS(program_, "convert house.ifc painted.lariat --select name=Low --paint name Steel");
        QCOMPARE(program_.run("select painted.lariat --where material==Steel").out.count('\n'), 1);
    }

    void facetsAloneAreNoClash_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"", "--quality coarse", "--quality fine", "--quality 0.1mm", "--deeper-than 0"}) {
            QTest::newRow(*options != 0 ? options : "by default") << options;
        }
    }
    void facetsAloneAreNoClash() {
        QFETCH(QString, options);
        IfcText ifc;
        const auto pipeIn = [&](const QByteArray& name, const QByteArray& radius, const QByteArray& place) {
            ifc.element("PipeSegment", name, upright("CircleProfileDef(.AREA.,$,$," + radius + ')', "1,0.13,0"),
                        IfcText::placed(place));
            ifc.element("Covering", "Lagging", upright("CircleHollowProfileDef(.AREA.,$,$,0.4,0.05)"),
                        IfcText::placed(place));
        };
        pipeIn("Fitting", "0.35", "0,0,0");
        pipeIn("Tight", "0.36", "5,0,0");
        ifc.element("Slab", "Lid", IfcText::block("-1,-1,1.997", "2,2,1")); // flat faces get no allowance
        program_.put("pipes.ifc", ifc.text());
        QCOMPARE(pairsIn(program_.run("clashes pipes.ifc --json " + options)), "Fitting|Lid Lagging|Lid Tight|Lagging");
    }

    void qualityReachesIfc() {
        IfcText ifc;
        ifc.element("Column", "Round", upright("CircleProfileDef(.AREA.,$,$,1.)"));
        program_.put("round.ifc", ifc.text());
        for (const auto& [quality, deviation] : {std::pair("coarse", 0.01), {"normal", 0.002}, {"0.05mm", 5e-5}}) {
            const double volume =
                program_.objectsOf(QString("round.ifc --quality ") + quality)[0].toObject()["volume"].toDouble();
            const double meanStray = (2 * std::numbers::pi - volume) / (4 * std::numbers::pi);
            QVERIFY2(meanStray < deviation && meanStray > deviation / 3, quality);
        }
    }

    void wholesAndPlacesDoNotClash_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("pairs");
        const auto row = [](const char* line, const char* pairs) { QTest::newRow(line) << line << pairs; };
        row("house.ifc", "");
        row("shown.lariat", "");
        row("shown.lariat --between class=Ifc*", "");
        row("house.ifc --between class=IfcSpace --and all", "Room|Beam Room|Bar");
    }
    void wholesAndPlacesDoNotClash() {
        QFETCH(QString, line);
        QTEST(pairsIn(program_.run("clashes --json " + line)), "pairs");
    }

    void aQueryMeetsPlacesOnlyIfItAsks() {
        const Outcome unasked = program_.run("select shown.lariat --where \"clashing with all\"");
        QCOMPARE(unasked.status, 0);
        QCOMPARE(unasked.out, "");
        QCOMPARE(program_.run("select house.ifc --where \"clashing with class = IfcSpace\"").out.count('\n'), 2);
    }

    void tables_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("csv");
        const auto row = [](const char* line, const char* csv) { QTest::newRow(line) << line << csv; };
        row("house.ifc --where storey=Ground --table name --sort name", "name\nBar\nBeam\nBlock\nBrick\n");
        row("house.ifc --where storey=First --by class --table volume,box.height,U,Run,sum(U),mass",
            "class,count,volume,box.height,U,Run,sum(U),mass,without volume,without Run,without sum(U),without mass\n"
            "IfcWall,3,5,2 to 3,0.25 or none,4,0.5,4800,1,1,1,2\n");
        row("house.ifc --where \"class = IfcWall\" --by storey,class --table footprint,side",
            "storey,class,count,footprint,side\nFirst,IfcWall,3,2,12\nGround,IfcWall,1,1,12\n");
        row("house.ifc --where Fire=R90 --by class --table name,volume,Face,sum(Cost)",
            "class,count,name,volume,Face,sum(Cost)\nIfcWall,1,Layered,3,12,100\n");
        row("house.ifc --where Fire=R90 --by path --table box.depth,Face",
            "path,count,box.depth,Face\nProject/Ground/Layered,1,0.3,12\n");
        row("house.ifc --where Fire=R90 --by name --table side", "name,count,side\nBlock,1,12\nBrick,1,12\n");
        row("house.ifc --where name=Brick --by class --table Face", "class,count,Face,without Face\nIfcWall,1,,1\n");
        row("house.ifc --where class=IfcStair --table name", "name\nFlight\n");
        row("house.ifc --where Fire=R90 --table name,Fire --sort name", "name,Fire\nBlock,R90\nBrick,R90\n");
        row("house.ifc --where \"class = IfcWall and not has Fire\" --by storey --table volume",
            "storey,count,volume,without volume\nFirst,3,5,1\n");
        row("shown.lariat --where \"class = IfcWall and storey = Ground\" --table name", "name\nLayered\n");
        row("locked.lariat --where \"volume > 1.9\" --by storey --table volume",
            "storey,count,volume\nAttic,1,2\nFirst,2,5\n");
    }
    void tables() {
        QFETCH(QString, line);
        QTEST(program_.run("select " + line).out, "csv");
    }

    void aTableCountsNothingTwiceAndSaysWhatItLacks() {
        program_.put("all.recipe", "table all.csv name,volume --scope scene");
        LARIAT_RUNS(program_, "run all.recipe house.ifc");
        QVERIFY(program_.get("all.csv").contains("Brick") && !program_.get("all.csv").contains("Layered"));
        LARIAT_RUNS(program_, "convert house.ifc hidden.lariat --select name=High --hide");
        QVERIFY(program_.run("select hidden.lariat --table volume").errors.contains("Hidden, and so in no table: 1"));
        QCOMPARE(program_.run("select house.ifc --table volume").errors, "");
    }

    void aStairKeepsItsRise_data() {
        QTest::addColumn<double>("rake");
        QTest::addColumn<double>("turn");
        for (const double rake : {0.0, 0.02}) {
            for (const double turn : {0.0, 3.0, 30.0}) {
                QTest::addRow("raked %g, turned %g", rake, turn) << rake << turn;
            }
        }
    }
    void aStairKeepsItsRise() {
        QFETCH(double, rake);
        QFETCH(double, turn);
        QByteArray obj;
        const auto addEdge = [&](double going, double rise) {
            for (const double across : {0, 1}) {
                const Vec3 point = rotationAbout(unitAxis(1), glm::radians(turn)) * Vec3(going, rise, across);
                obj += QString::asprintf("v %.9f %.9f %.9f\n", point.x, point.y, point.z).toUtf8();
            }
            obj += rise > 0 ? "f -4 -3 -1 -2\n" : "";
        };
        for (int step = 0; step < 16; ++step) { // the risers and the treads of a flight, over its soffit
            addEdge(step * 0.25 + rake, step * 0.18);
            addEdge(step * 0.25, (step + 1) * 0.18);
        }
        addEdge(4, 2.88);
        program_.put("flight.obj", obj + "f 1 2 -1 -2\n");
        QCOMPARE(program_.run("select flight.obj --table box.height").out, "box.height\n2.88\n");
        if (turn != 3) { // which gains too little to leave the file's axes
            QCOMPARE(program_.run("select flight.obj --table box.width,box.depth").out.section('\n', 1), "4,1\n");
        }
    }

    void aRafterWithPlumbCutsHasItsSection() {
        program_.put("rafter.obj",
                     "v 0 0 0\nv 4 3 0\nv 4 3.25 0\nv 0 .25 0\nv 0 0 .1\nv 4 3 .1\nv 4 3.25 .1\nv 0 .25 .1\n"
                     "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
        QCOMPARE(program_.run("select rafter.obj --table box.width,box.depth,box.height").out.section('\n', 1),
                 "5.15,0.1,0.2\n");
    }

    void aBoxFitsHoweverTheVerticesAreTurned() {
        for (const QString turn : {"0,30,0", "0,3,0", "20,40,10"}) {
            LARIAT_RUNS(program_, "convert house.ifc turned.lariat --overwrite --select name=High --rotate " + turn +
                                      " --apply-transform all");
            const QStringList sides =
                program_.run("select turned.lariat --name High --table box.width,box.depth,box.height")
                    .out.section('\n', 1, 1)
                    .split(',');
            QCOMPARE(sides.size(), 3);
            const Vec3 size(sides[0].toDouble(), sides[1].toDouble(), sides[2].toDouble());
            QVERIFY2(glm::distance(size, Vec3(2, 0.5, 3)) < 1e-5, qPrintable(sides.join(' ')));
        }
    }

    void aRecipeCountsWhatIsLockedAndGivesADensity() {
        program_.put("r.recipe", "select name = Low\nset-density 1000\n"
                                 "select --add --where \"name = High\"\ntable t.csv mass,volume --by storey\n"
                                 "select name = Low\ntable low.csv name\n");
        LARIAT_RUNS(program_, "run r.recipe locked.lariat");
        QVERIFY2(program_.get("t.csv").endsWith("First,2,2000,5,1\r\n"), program_.get("t.csv"));
        QVERIFY(!program_.get("low.csv").contains("High"));
    }

    void figuresOutliveEdits_data() {
        QTest::addColumn<QByteArray>("steps");
        QTest::addColumn<QByteArray>("rows");
        const auto row = [](const char* steps, const char* rows) {
            QTest::newRow(steps) << QByteArray(steps) << QByteArray(rows);
        };
        const char* const walls = "First,3,5,4800|Ground,1,3,";
        row("select class = IfcWall", walls); // one of which is locked
        row("show-all; select class = IfcWall", walls);
        row("select class = IfcWall; group; select class = IfcWall", walls);
        row("select storey = Ground and class = IfcWall; move-into /*/First; select class = IfcWall", "First,4,8,4800");
        row("set-density 1000 --on /*/Ground; select class = IfcBuildingElementPart", "Ground,1,3,3000");
        row("unlock-all; select name = Low or name = High; merge all; select class = IfcWall",
            "First,2,5,|Ground,1,3,");
        row("select Fire = R90; table a.csv name,Fire; set-property Fire X --on /*/Ground/Layered; select Fire = X",
            "Ground,1,3,");
    }
    void figuresOutliveEdits() {
        QFETCH(QByteArray, steps);
        program_.put("e.recipe", steps.replace("; ", "\n") + "\ntable e.csv volume,mass --by storey\n");
        LARIAT_RUNS(program_, "run e.recipe locked.lariat --overwrite");
        QByteArrayList rows;
        for (const QByteArray& line : program_.get("e.csv").trimmed().split('\n').mid(1)) {
            rows << line.trimmed().split(',').mid(0, 4).join(',');
        }
        QTEST(rows.join('|'), "rows");
    }

    void aPartKeepsItsFiguresBesideAHiddenBodyAndUnderPaint() {
        LARIAT_NEEDS_OPEN_CASCADE();
        StepText step;
        const QString ghost = step.cylinder("1.", "90.");
        step.product("Pin", step.cylinder("5.", "20.") + ',' + ghost);
        step.add("<INVISIBILITY((<STYLED_ITEM('',(<PRESENTATION_STYLE_ASSIGNMENT((NULL_STYLE(.NULL.)))>)," + ghost +
                 ")>))>");
        program_.put("pin.step", step.text());
        program_.put("p.recipe",
                     "table before.csv \"part number,volume\"\nselect --level face --point 960,540 --view top\n"
                     "new-material Red\nselect-all\ntable after.csv \"part number,volume\"\n");
        LARIAT_RUNS(program_, "run p.recipe pin.step");
        QVERIFY2(program_.get("before.csv").contains("Pin,0.00000157079"), program_.get("before.csv"));
        QCOMPARE(program_.get("after.csv"), program_.get("before.csv"));
    }

    void partsHaveExactFiguresAndAFinerDepth() {
        LARIAT_NEEDS_OPEN_CASCADE();
        program_.put("machine.step", machine());
        const Outcome table =
            program_.run("select machine.step --quality coarse --by assembly.1 --table volume,area,mass");
        QCOMPARE(table.out, "assembly.1,count,volume,area,mass\nPair,2,0.000006283184,0.003141593,0.05026548\n"
                            "Pin,1,0.000001570796,0.0007853982,0.01256637\n");
        QCOMPARE(program_.run("select machine.step --by assembly.2").out, "assembly.2,count\nPin,5\n");
        LARIAT_RUNS(program_, "convert machine.step machine.lariat --pivot bottom");
        QCOMPARE(pairsIn(program_.run("clashes machine.lariat --json")), "Pin|Pin");
        QCOMPARE(pairsIn(program_.run("clashes machine.lariat --json --deeper-than 1mm")), "");
    }

    void smallFilesKeepPlacesAndSolids_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"--preset web", "--compress draco", "--gpu-instances"}) {
            QTest::newRow(options) << options;
        }
    }
    void smallFilesKeepPlacesAndSolids() {
        QFETCH(QString, options);
        SceneData scene;
        const NodeId foil = addObject(scene, "Foil", boxMesh({2, 2, 2e-5}), {}, scene.add(Node{"Site"}));
        for (int i = 1; i < 4; ++i) {
            scene.add(Node{"Far " + std::to_string(i), 0, Affine::translate({5e5 + i * 3.217, 0, -5.4e6 - i * 0.123}),
                           scene.meshIds[foil]});
        }
        const Program program;
        program.save("site.lariat", {scene});
        LARIAT_RUNS(program, "convert site.lariat small.glb " + options);
        QCOMPARE(program.run("compare site.lariat small.glb").out, "");
        const QJsonArray objects = program.objectsOf("small.glb");
        QCOMPARE(objects.size(), 4);
        for (const QJsonValue object : objects) {
            QCOMPARE_LT(std::abs(object["volume"].toDouble() / 8e-5 - 1), 0.01);
        }
    }
};

QTEST_GUILESS_MAIN(FiguresTest)
#include "figures_test.moc"
