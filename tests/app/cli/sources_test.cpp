// Several files as one scene, their map conversions, and documents that know their sources.
#include "tests/app/cli/program.h"
#include "tests/support/site.h"
#include "tests/support/zip.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// "NAME@X,Y,Z" for the lowest corner of each object, in IFC's axes, with a "!" if it is hidden.
QString cornersIn(const Outcome& info) {
    QStringList words;
    for (const QJsonValue object : info.json()["objects"].toArray()) {
        const auto text = [](double value) { return QString::number(std::round(value * 1000) / 1000 + 0.0, 'g', 12); };
        words << QString("%1@%2,%3,%4%5")
                     .arg(object["name"].toString(), text(object["min"][0].toDouble()),
                          text(-object["max"][2].toDouble()), text(object["min"][1].toDouble()),
                          object["hidden"].toBool() ? "!" : "");
    }
    return words.join(' ');
}

QString statesIn(const Outcome& info) {
    QStringList words;
    for (const QJsonValue model : info.json()["models"].toArray()) {
        words << model["label"].toString() + ':' + model["state"].toString();
    }
    return words.join(' ');
}

QByteArray withConversionSet(IfcText ifc) {
    const auto value = [](const QByteArray& name, const QByteArray& number) {
        return "<PropertySingleValue('" + name + "',$,IFCLENGTHMEASURE(" + number + "),$)>";
    };
    const QByteArray set =
        ifc.rooted("PropertySet", "'ePSet_MapConversion',$,(" + value("Eastings", "500020.") + ',' +
                                      value("Northings", "5000010.") + ',' + value("OrthogonalHeight", "100.") + ')');
    ifc.relate("RelDefinesByProperties", '(' + ifc.project + ')', set);
    return ifc.text();
}

/// Two models in a folder of their own, and a document in which the user has moved, renamed and hidden something.
class Project : public Program {
public:
    Project() {
        put("job/models/house.ifc", ifcCubes("A@0,0,0 B@2,0,0 C@4,0,0").text());
        put("job/models/ducts.ifc", ifcCubes("D@0,5,0").text());
        made = run("convert job/models/house.ifc job/models/ducts.ifc job/p.lariat --select name=A --move 0,3,0 "
                   "--rename Mine --select name=B --hide");
    }

    Outcome made{};
};

} // namespace

class SourcesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anIfcFileTakesItsPicturesAlong_data() {
        QTest::addColumn<QByteArray>("schema");
        QTest::addColumn<QByteArray>("attributes");
        QTest::addColumn<int>("files");
        QTest::newRow("embedded") << QByteArray("IFC4") << QByteArray("$,$,$") << 3;
        QTest::newRow("beside it") << QByteArray("IFC2X3") << QByteArray(".TEXTURE.,$") << 5;
    }
    void anIfcFileTakesItsPicturesAlong() {
        QFETCH(QByteArray, schema);
        QFETCH(QByteArray, attributes);
        const Program program;
        IfcText ifc(IfcText::metres, schema);
        const QByteArray faces = ifc.add(
            "<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.),(1.,0.,0.),(0.,1.,0.)))>,$,$,((1,2,3)),$)>");
        ifc.add("<StyledItem(" + faces +
                ",(<SurfaceStyle('Tiles',.BOTH.,(<SurfaceStyleWithTextures(("
                "<ImageTexture(.T.,.T.," +
                attributes + ",'maps/tiles.png')>))>))>),$)>");
        ifc.element("Slab", "Slab", faces);
        program.put("in/house.ifc", ifc.text());
        const QByteArray picture = Image::encodePng({1, 1}, {200, 100, 50, 255});
        program.put("in/maps/tiles.png", picture);
        QDir().mkdir(program.path("out"));
        program.put("folder.ifczip", zipOf({{"in/house.ifc", ifc.text()}, {"in/maps/tiles.png", picture}}));
        for (const auto& [source, name] : {std::pair<QString, QString>("in/house.ifc", "out/Tür.ifc"),
                                           {"in/house.ifc", "out/a.ifczip"},
                                           {"folder.ifczip", "out/unzipped.ifc"}}) {
            QCOMPARE(program.run("select " + source + " --name Slab --export " + name).status, 0);
            QCOMPARE(program.run("convert " + name + " back.lariat --overwrite").status, 0);
            const ImagePtr image = program.open("back.lariat").scene.materials[0].textures[Material::BaseColour].image;
            QVERIFY(image);
            QCOMPARE(image->bytes(), picture);
        }
        QTEST(static_cast<int>(program.entries("out").size()), "files");
        QVERIFY(QFile::rename(program.path("out/Tür.ifc"), program.path("out/first.ifc")));
        LARIAT_RUNS(program, "convert out/first.ifc out/Tür.ifc"); // with the same picture, which is now an input
    }

    void picturesThatAreNotShownGoAlongTooAndReplaceNothing() {
        const Program program;
        IfcText ifc(IfcText::metres, "IFC2X3");
        const QByteArray faces = ifc.add(
            "<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.),(1.,0.,0.),(0.,1.,0.)))>,$,$,((1,2,3)),$)>");
        ifc.add("<StyledItem(" + faces +
                ",(<SurfaceStyle('Tiles',.BOTH.,(<SurfaceStyleWithTextures(("
                "<ImageTexture(.T.,.T.,.BUMP.,$,'bumps.png')>))>))>),$)>");
        ifc.element("Slab", "Slab", faces);
        program.put("in/house.ifc", ifc.text());
        const QByteArray picture = Image::encodePng({1, 1}, {9, 9, 9, 255});
        program.put("in/bumps.png", picture);
        QDir().mkdir(program.path("out"));

        LARIAT_RUNS(program, "convert in/house.ifc out/a.ifc");
        const QString name = program.entries("out").filter(".png").value(0);
        QCOMPARE(program.get("out/" + name), picture);
        QVERIFY(program.get("out/a.ifc").contains('\'' + name.toUtf8() + '\''));
        program.put("out/" + name, "retouched");
        QVERIFY(QFile::remove(program.path("out/a.ifc")));
        LARIAT_RUNS(program, "convert in/house.ifc out/a.ifc");
        QCOMPARE(program.get("out/" + name), "retouched");
    }

    void aRevisionIsMeshedAsItsModelWas() {
        const Program program;
        IfcText ifc;
        ifc.element("Column", "Round", "<Sphere(" + IfcText::at("0,0,0") + ",1.)>");
        program.put("new.ifc", ifc.text());
        program.put("old.ifczip", zipOf({{"old.ifc", ifc.text()}}));
        program.put("steps.txt", "compare changes.csv old.ifczip\n");
        LARIAT_RUNS(program, "run steps.txt new.ifc --quality coarse");
        QCOMPARE(program.get("changes.csv").count('\n'), 1);
    }

    void aRecipeComparesAFileWithItsOwnModel() {
        const Program program;
        program.put("house.ifc", ifcCubes("A@0,0,0 B@2,0,0 C@4,0,0").text());
        program.put("ducts.ifc", ifcCubes("D@0,5,0").text());
        program.put("old.ifc", ifcCubes("A@0,0,0 B@2,0,0").text());
        program.put("steps.txt", "select model = house\nmove 0,9,0\ncompare changes.csv old.ifc\n");
        LARIAT_RUNS(program, "run steps.txt house.ifc ducts.ifc --together");
        const QByteArrayList rows = program.get("changes.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 2);
        QVERIFY2(rows[1].startsWith("added,") && rows[1].contains("/C,"), rows[1]);
    }

    void aSourceOnAnotherMachineIsKeptAndReadOnlyOnceAllowed() {
        if (onWindows) {
            QSKIP("Only on Unix do two slashes lead to a folder that the test can make.");
        }
        const Project project;
        Contents contents = project.open("job/p.lariat");
        SourceFile& link = contents.scene.models[0].file;
        link = {'/' + link.path, link.size, link.modified, link.hash, link.sidecars, true};
        project.save("p.lariat", contents);
        project.put("job/models/house.ifc", ifcCubes("A@0,0,0 B@2,0,0 C@4,0,0 E@6,0,0").text());

        QCOMPARE(statesIn(project.run("info p.lariat --json")), "house:unknown ducts:current");
        QVERIFY(project.run("select p.lariat --where name=C --export c.ifc").errors.contains("another machine"));
        QVERIFY(project.run("convert p.lariat job/moved.lariat --reload").errors.contains("another machine"));
        QCOMPARE(project.open("job/moved.lariat").scene.models[0].file, link);
        const QString reload = "select job/moved.lariat --where name=E --reload --allow-folder ";
        project.put("job/mod/readme.txt", "");
        QCOMPARE(project.run(reload + "job/mod").out, "");
        QVERIFY(project.run(reload + "job").out.endsWith("/E\n"));
    }

    void everyCommandTakesSeveralFiles() {
        const Program program;
        program.put("a.ifc", ifcCubes("A@0,0,0").text());
        program.put("b.ifc", ifcCubes("B@0.5,0.25,0.25").text());
        program.put("old/a.obj", "mtllib gone.mtl\nv 9 0 0\nv 9 1 0\nv 9 0 1\nf 1 2 3\n");
        const Outcome info = program.run("info a.ifc b.ifc old/a.obj --json");
        QCOMPARE(statesIn(info), "a:current b:current a (2):current");
        QVERIFY2(info.errors.contains("a.obj: ") && info.errors.contains("gone.mtl"), qPrintable(info.errors));
        QCOMPARE(namesIn(program.run("select a.ifc b.ifc --where model=b --json").json()["selected"]), "B");
        QCOMPARE(program.run("clashes a.ifc b.ifc --between model=a --and model=b").out.count('\n'), 2);
        program.put("r.recipe", "table {name}.csv model\n");
        LARIAT_RUNS(program, "run r.recipe a.ifc b.ifc --together");
        QCOMPARE(program.get("a.csv").count('\n'), 3);
        LARIAT_RUNS(program, "convert a.ifc b.ifc both.glb");
        QCOMPARE(program.objectsOf("both.glb").size(), 2);
        QCOMPARE(program.run("convert a.ifc old/a.obj old/a.obj --overwrite").status, 1);
        QVERIFY(program.run("info a.ifc gone.ifc").errors.contains("gone.ifc"));
    }

    void modelsAgreeOnTheMap_data() {
        QTest::addColumn<QByteArray>("second");
        QTest::addColumn<QString>("corner");
        QTest::addColumn<QString>("told");
        const auto row = [](const char* name, const QByteArray& second, const char* corner, const char* told) {
            QTest::newRow(name) << second << corner << told;
        };
        const IfcText metres = ifcCubes("B@2,0,0");
        const IfcText millimetres = ifcCubes("B@2000,0,0", true);
        const QByteArray shifted = "500020.,5000010.,100.,1.,0.,";
        const char* const moved = "b was moved by 22.4 m, to agree with a";
        row("the same conversion", onMap(metres, "500000.,5000000.,100.,$,$,$"), "2,0,0", "");
        row("another origin", onMap(metres, shifted + "1."), "22,10,0", moved);
        row("the system spelt otherwise", onMap(metres, shifted + "$", "urn:ogc:def:crs:EPSG::25832"), "22,10,0",
            moved);
        IfcText withPlan = metres;
        withPlan.add("<MapConversion(<GeometricRepresentationContext($,'Plan',2,1.E-5," + IfcText::at("0,0,0") +
                     ",$)>,<ProjectedCRS('EPSG:25832',$,$,$,$,$,$)>,500900.,5000000.,100.,$,$,$)>");
        row("a plan has its own", onMap(withPlan, shifted + "1."), "22,10,0", moved);
        row("a quarter turn", onMap(metres, "500000.,5000000.,103.,0.,2.,$"), "-1,2,3", "turned");
        row("the unit is in the scale", onMap(millimetres, shifted + "0.001"), "22,10,0", moved);
        row("the unit is left out of it", onMap(millimetres, shifted + "$"), "22,10,0", moved);
        row("the unit is upside down", onMap(millimetres, shifted + "1000."), "22,10,0", moved);
        row("a map in millimetres",
            onMap(millimetres, "500020000.,5000010000.,100000.,$,$,$", "EPSG:25832", IfcText::millimetres), "22,10,0",
            moved);
        row("a real scale", onMap(ifcCubes("B@1000,0,0"), "500000.,5000000.,100.,$,$,0.9996"), "999.6,0,0", "scaled");
        row("a scale that nothing explains", onMap(metres, shifted + "7."), "22,10,0", "units do not explain");
        row("on the map already", onMap(ifcCubes("B@500022,5000010,100"), shifted + "$"), "22,10,0", "was moved");
        row("IFC2X3", withConversionSet(ifcCubes("B@2,0,0", false, "IFC2X3")), "22,10,0", moved);
        row("a placeholder", onMap(metres, "0.,0.,0.,$,$,$"), "2,0,0", "");
        row("another system", onMap(ifcCubes("B@900,0,0"), shifted + "$", "EPSG:2056"), "900,0,0", "EPSG:2056");
        row("none, and far off", ifcCubes("B@900,0,0").text(), "900,0,0", "it has no map conversion");
        row("none, and in place", metres.text(), "2,0,0", "");
    }
    void modelsAgreeOnTheMap() {
        QFETCH(QByteArray, second);
        QFETCH(QString, corner);
        QFETCH(QString, told);
        const Program program;
        program.put("a.ifc", onMap(ifcCubes("A@0,0,0 Z@4,0,0"), "500000.,5000000.,100.,$,$,$"));
        program.put("b.ifc", second);
        const Outcome info = program.run("info a.ifc b.ifc --json");
        QCOMPARE(cornersIn(info), "A@0,0,0 Z@4,0,0 B@" + corner);
        QVERIFY2(told.isEmpty() ? info.errors.isEmpty() : info.errors.contains(told), qPrintable(info.errors));
    }

    void aNewOriginIsNoChange() {
        const Program program;
        program.put("a.ifc", onMap(ifcCubes("A@20,0,0"), "500000.,5000000.,0.,$,$,$"));
        program.put("b.ifc", onMap(ifcCubes("B@21,0,0"), "500000.,5000000.,0.,$,$,$"));
        program.put("next.ifc", onMap(ifcCubes("A@0,0,0"), "500020.,5000000.,0.,$,$,$"));
        QCOMPARE(program.run("compare a.ifc next.ifc --json").json()["unchanged"].toInt(), 1);
        LARIAT_RUNS(program, "convert a.ifc b.ifc first.lariat");
        LARIAT_RUNS(program, "convert b.ifc a.ifc second.lariat");
        program.put("a.ifc", program.get("next.ifc"));
        QCOMPARE(cornersIn(program.run("info first.lariat --reload --json")), "A@0,0,0 B@1,0,0");
        QCOMPARE(cornersIn(program.run("info second.lariat --reload --json")), "B@21,0,0 A@20,0,0");
    }

    void aDocumentMovesWithItsSourcesAndHoldsNoAbsolutePath() {
        const Project project;
        QVERIFY2(project.made.status == 0, qPrintable(project.made.errors));
        const QByteArray bytes = project.get("job/p.lariat");
        QVERIFY(bytes.contains("models/house.ifc") && !bytes.contains("job"));
        QVERIFY(QDir(project.path(".")).rename("job", "moved"));
        QCOMPARE(statesIn(project.run("info moved/p.lariat --json")), "house:current ducts:current");
        LARIAT_RUNS(project, "convert moved/p.lariat up.lariat");
        QVERIFY(project.get("up.lariat").contains("moved/models/house.ifc"));
    }

    void aSourceHasChangedOnlyIfItsBytesHave() {
        const Project project;
        project.put("job/models/ducts.ifc", ifcCubes("D@0,6,0").text()); // of the same length
        project.age("job/models/house.ifc");
        project.age("job/models/ducts.ifc");
        QCOMPARE(statesIn(project.run("info job/p.lariat --json")), "house:current ducts:changed");
    }

    void aSourceIsReadOnlyByReload() {
        const Project project;
        project.put("job/models/house.ifc", ifcCubes("A@1,0,0 B@2,1,0 E@6,0,0 F@8,0,0").text());
        QFile::remove(project.path("job/models/ducts.ifc"));
        const Outcome before = project.run("info job/p.lariat --json");
        QCOMPARE(cornersIn(before), "Mine@0,0,3 B@2,0,0! C@4,0,0 D@0,5,0");
        QCOMPARE(statesIn(before), "house:changed ducts:missing");

        const Outcome reloading = project.run("convert job/p.lariat job/next.lariat --reload");
        for (const char* told :
             {"house.ifc: 2 added, 1 removed, 2 updated", "house.ifc: “Mine” has moved in the file too",
              "ducts is as it was, since its source is missing"}) {
            QVERIFY2(reloading.errors.contains(told), qPrintable(reloading.errors));
        }
        const Outcome after = project.run("info job/next.lariat --json");
        QCOMPARE(cornersIn(after), "Mine@1,0,3 B@2,1,0! D@0,5,0 E@6,0,0 F@8,0,0");
        QCOMPARE(statesIn(after), "house:current ducts:missing");
    }

    void aBrokenSourceCostsNothing() {
        const Project project;
        const QByteArray document = project.get("job/p.lariat");
        project.put("job/models/house.ifc", project.get("job/models/house.ifc").left(400));
        const Outcome outcome = project.run("convert job/p.lariat job/p.lariat --reload --overwrite");
        QVERIFY2(outcome.status == 1 && outcome.errors.contains("house.ifc"), qPrintable(outcome.errors));
        QCOMPARE(project.get("job/p.lariat"), document);
    }

    void replaceActsOnTheModelThatIsNamed() {
        const Project project;
        project.put("week2.ifc", ifcCubes("A@0,0,0 B@2,0,0 C@4,0,0").text());
        project.put("r.recipe",
                    "keep-query Ducts name = D\nreplace ducts week2.ifc\nexport out.lariat --scope scene\n");
        const Outcome outcome = project.run("run r.recipe job/p.lariat");
        QVERIFY2(outcome.status == 0 && outcome.errors.contains("name = D"), qPrintable(outcome.errors));
        const Outcome info = project.run("info out.lariat --json");
        QCOMPARE(cornersIn(info), "Mine@0,0,3 B@2,0,0! C@4,0,0 A@0,0,0 B@2,0,0 C@4,0,0");
        QCOMPARE(statesIn(info), "house:current ducts:current");
        project.put("r.recipe", "replace pipes week2.ifc\n");
        QVERIFY(project.run("run r.recipe job/p.lariat").errors.contains("The scene has: house, ducts."));
    }

    void aKitPieceIsOneSourceAndIsReadAsItWas() {
        const Program program;
        const auto piece = [](const char* top) {
            return "mtllib k.mtl\nusemtl M\no P\nv 0 0 0\nv 1000 0 0\nv 0 " + QByteArray(top) + " 0\nf 1 2 3\n";
        };
        program.put("k.obj", piece("1000"));
        program.put("k.mtl", "newmtl M\nKd 1 0 0\n");
        LARIAT_RUNS(program, "convert k.obj k.obj p.lariat --unit mm --copies-in-row 2 5,0,0");
        program.put("k.obj", piece("3000"));
        LARIAT_RUNS(program, "convert p.lariat p.lariat --reload --overwrite");
        program.put("k.mtl", "newmtl M\nKd 0 1 0\n");
        const Outcome info = program.run("info p.lariat --reload --json");
        QCOMPARE(statesIn(info), "k:current");
        const QJsonArray objects = info.json()["objects"].toArray();
        QCOMPARE(objects.size(), 4);
        for (const QJsonValue object : objects) {
            QCOMPARE(object["max"][1].toDouble(), 3);
            QCOMPARE(object["mesh"], objects.first()["mesh"]);
        }
        QCOMPARE(info.json()["materials"][0]["color"][1].toDouble(), 1);
    }

    void theSourceOfADocumentIsNeverReplaced() {
        const Program program;
        const QByteArray model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        program.put("k.obj", model);
        LARIAT_RUNS(program, "convert k.obj p.lariat");
        QCOMPARE(program.run("convert p.lariat k.obj --overwrite").status, 1);
        QCOMPARE(program.get("k.obj"), model);
    }

    void aPartHoldsNothingOfTheOtherModels() {
        const Project project;
        LARIAT_RUNS(project, "select job/p.lariat --where name=C --export part.lariat");
        QCOMPARE(statesIn(project.run("info part.lariat --json")), "house:current");
        QVERIFY(!project.get("part.lariat").contains("ducts"));
    }
};

QTEST_GUILESS_MAIN(SourcesTest)
#include "sources_test.moc"
