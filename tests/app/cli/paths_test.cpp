// Files may have the names that users give them, on any system.
#include "tests/app/cli/inputs.h"
#include "tests/app/cli/program.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

const QByteArray paintedTriangle = "mtllib Träger.mtl\nusemtl rot\no Träger\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

} // namespace

class PathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyFolderServes_data() {
        QTest::addColumn<QString>("folder");
        QTest::newRow("accents and spaces") << "Bâtiment à côté";
        QTest::newRow("other scripts") << "Проект/建物 🏠";
        QTest::newRow("signs") << "Level [1] & 50% (new)";
        QTest::newRow("long") << QStringList(8, QString(50, u'é')).join('/');
    }
    void anyFolderServes() {
        QFETCH(QString, folder);
        const Program program;
        const auto in = [&](const char* name) { return " \"" + folder + '/' + name + '"'; };
        program.put(folder + "/Träger.obj", paintedTriangle);
        program.put(folder + "/Träger.mtl", "newmtl rot\nKd 1 0 0\n");

        const Outcome saved = program.run("convert" + in("Träger.obj") + in("Szene.lariat"));
        QCOMPARE(saved.status, 0);
        QVERIFY2(!saved.errors.contains("warning"), qPrintable(saved.errors));
        const Contents document = program.open(folder + "/Szene.lariat");
        QCOMPARE(QFileInfo(document.scene.models[0].file.path), QFileInfo(program.path(folder + "/Träger.obj")));

        LARIAT_RUNS(program, "convert --reload" + in("Szene.lariat") + in("Würfel.obj"));
        QVERIFY(program.get(folder + "/Würfel.mtl").contains("Kd 1 0 0"));
        QCOMPARE(program.run("select --where all" + in("Würfel.obj")).out, "Träger\n");
        QVERIFY(program.run("convert" + in("Szene.lariat") + in("Würfel.obj")).errors.contains("--overwrite"));
        QVERIFY(
            program.run("convert --overwrite" + in("Szene.lariat") + in("Träger.obj")).errors.contains("the input"));
    }

    void noOtherNameLetsAnInputBeReplaced_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"./Träger.obj", "sub/../Träger.obj", "TRÄGER.OBJ", "SUB/../träger.obj", "Träger.obj."}) {
            QTest::newRow(name) << name;
        }
    }
    void noOtherNameLetsAnInputBeReplaced() {
        QFETCH(QString, name);
        const Program program;
        program.put("sub/other", {});
        program.put("Träger.obj", paintedTriangle);
        const bool isTheInput = QFileInfo::exists(program.path(name));
        const Outcome outcome = program.run("convert --overwrite Träger.obj " + name);
        QCOMPARE(program.get("Träger.obj"), paintedTriangle);
        QVERIFY(!isTheInput || outcome.status > 0);
        QVERIFY(isTheInput || !outcome.errors.contains("the input"));
    }

    void aLinkToAnotherDriveIsKept() {
        if (!onWindows) {
            QSKIP("Only Windows has drives.");
        }
        const Program program;
        SceneData scene = row();
        scene.models.append({.label = "Row", .file = {"Q:/Projekte/row.ifc"}});
        scene.models.append({.label = "Ball", .file = {"//server/share/ball.ifc"}});
        program.save("row.lariat", {scene});
        const Contents opened = program.open("row.lariat");
        QCOMPARE(opened.scene.models[0].file.path, "Q:/Projekte/row.ifc");
        QCOMPARE(opened.scene.models[1].file.path, "//server/share/ball.ifc");
        QVERIFY(opened.scene.models[1].file.awaitsConsent);
    }

    void wildcardsStandForFilesAlone() {
        if (!onWindows) {
            QSKIP("The shell expands them.");
        }
        const Program program;
        for (const char* name : {"in [1]/a1.obj", "in [1]/A2.OBJ", "in [1]/b1.obj", "Tr.obj"}) {
            program.put(name, paintedTriangle);
        }
        QCOMPARE(program.run(R"(select "in [1]\a?.obj" --name Tr*)").out, "Träger\nTräger\n");
        QVERIFY(program.run("info z*.obj").errors.contains("z*.obj"));
    }
};

QTEST_GUILESS_MAIN(PathsTest)
#include "paths_test.moc"
