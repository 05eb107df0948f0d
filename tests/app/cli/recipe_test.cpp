#include "core/operations/operation.h"
#include "tests/app/cli/program.h"

#include <QStringEncoder>
#include <QTest>

namespace lariat::test {
namespace {

/// An OBJ file with a triangle for each name, side by side along x.
QByteArray rowOf(const QList<QByteArray>& names) {
    QByteArray text;
    int x = 0;
    for (const QByteArray& name : names) {
        text += "o " + name + QString("\nv %1 0 0\nv %2 0 0\nv %1 1 0\nf -3 -2 -1\n").arg(x).arg(x + 1).toUtf8();
        x += 2;
    }
    return text;
}

} // namespace

class RecipeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsRunInTheirOrder_data() {
        QTest::addColumn<QByteArray>("steps");
        QTest::addColumn<QString>("names");
        QTest::addColumn<double>("firstX");
        const auto row = [](const char* steps, const char* names, double firstX) {
            QTest::newRow(steps) << QByteArray(steps).replace("; ", "\n") << names << firstX;
        };
        row("move 1,0,0", "a b c", 1);
        row("select --name b", "b", 2);
        row("select --name b; select --name c --add; move 500mm,0,0", "b c", 2.5);
        row("select --name a --remove; keep; select-all", "b c", 2);
        row("pick only /*/c; select-inverse; delete; select-all", "c", 4);
        row("pick only /*/b; move 2,0,0; scale 2,2,2 0,0,0", "b", 8);
        row("pick only /*/b; scale 2,2,2 0,0,0; move 2,0,0", "b", 6);
        row("hide --on /*/a; select-all", "b c", 2);
        row("pick only /*/a; rename {name} {name}", "my row my row", 0);
        row("pick only /*/a; rename {{name}}-{name}", "{name}-my row", 0);
        row("select --rect 0,0,30,100 --viewport 100,100 --eye 2.5,0,9 --target 2.5,0,0 --height 5", "a", 0);
    }
    void stepsRunInTheirOrder() {
        QFETCH(QByteArray, steps);
        QFETCH(QString, names);
        QFETCH(double, firstX);
        const Program program;
        program.put("my row.obj", rowOf({"a", "b", "c"}));
        program.put("r", "# a comment\n\n" + steps + "\nexport {name}.glb");
        LARIAT_RUNS(program, "run r \"my row.obj\" --into out/here");
        const QJsonArray objects = program.objectsOf("\"out/here/my row.glb\"");
        QCOMPARE(namesIn(objects), names);
        QCOMPARE(objects[0]["min"][0].toDouble(), firstX);
    }

    void aRecipeIsReadAsEditorsSaveIt_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString text = QStringLiteral("select --name Tür\r\nexport out.glb\r\n");
        QTest::newRow("CR LF") << text.toUtf8();
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + text.toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text));
    }
    void aRecipeIsReadAsEditorsSaveIt() {
        QFETCH(QByteArray, bytes);
        const Program program;
        program.put("in.obj", rowOf({"a", "Tür"}));
        program.put("r", bytes);
        LARIAT_RUNS(program, "run r in.obj");
        QCOMPARE(namesIn(program.objectsOf("out.glb")), "Tür");
    }

    void aMistakeStopsItBeforeTheFirstStep_data() {
        QTest::addColumn<QByteArray>("step");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* step, const char* message) {
            QTest::newRow(step) << QByteArray(step) << message;
        };
        row("melt", "no step \"melt\"");
        row("--clean", "without dashes");
        row("move 1,2", "does not suit");
        row("move", "missing");
        row("keep this", "too much");
        row("rename \"open", "quote");
        row("select --rect 1,2", "--rect");
        row("select --queries q", "--queries");
        row("export out.xyz", "xyz");
        row("export ../out.glb", "leads out");
        row("export a/../../out.glb", "leads out");
        row("export /out.glb", "leads out");
        row("export a.glb --export-each ../b", "no option --export-each");
        row("export-each ..", "leads out");
    }
    void aMistakeStopsItBeforeTheFirstStep() {
        QFETCH(QByteArray, step);
        QFETCH(QString, message);
        const Program program;
        program.put("in.obj", rowOf({"a"}));
        program.put("r", "export first.glb\n" + step);
        const Outcome outcome = program.run("run r in.obj --into out");
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains("r, line 2") && outcome.errors.contains(message), qPrintable(outcome.errors));
        QCOMPARE(program.entries(), (QStringList{"in.obj", "r"}));
    }

    void itsLimitsAreStated() {
        const Program program;
        program.put("in.obj", rowOf({"a"}));
        program.put("long", QByteArray("clean\n").repeated(10'001));
        program.put("large", QByteArray((16 << 20) + 1, '#'));
        QVERIFY(program.run("run long in.obj").errors.contains("10000 steps"));
        QVERIFY(program.run("run large in.obj").errors.contains("16 MiB"));
    }

    void itWritesOverNothingOutsideAndNoInput() {
        const Program program;
        const QByteArray model = rowOf({"a"});
        program.put("in.obj", model);
        program.put("two.obj", model);
        program.put("...obj", model);
        QVERIFY(QDir().mkpath(program.path("out")) && QDir().mkpath(program.path("elsewhere")));
        QVERIFY(QFile::link(program.path("elsewhere"), program.path("out/link")));
        for (const auto& [step, rest] : {std::pair("export link/a.glb", "in.obj --into out"),
                                         {"export {name}/elsewhere/a.glb", "...obj --into out"},
                                         {"export {name}.obj", "in.obj"},
                                         {"export two.obj", "in.obj two.obj"},
                                         {"export same.glb", "in.obj two.obj --into out"}}) {
            program.put("r", QByteArray("move 1,0,0\n") + step);
            QVERIFY2(program.run(QString("run r --overwrite ") + rest).status == 1, step);
        }
        QCOMPARE(program.entries("elsewhere"), QStringList());
        QCOMPARE(program.get("in.obj") + program.get("two.obj"), model + model);
    }

    void aFileThatFailsDoesNotStopTheOthers() {
        const Program program;
        program.put("one.obj", rowOf({"door", "wall"}));
        program.put("other.obj", rowOf({"porte"}));
        program.put("two.obj", rowOf({"wall", "door"}));
        program.put("r", "select --name door\nmove 1,0,0\nkeep\nexport {name}.glb");
        const Outcome outcome = program.run("run r one.obj missing.obj other.obj two.obj --into out");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(program.entries("out"), (QStringList{"one.glb", "two.glb"}));
        for (const char* part :
             {"other.obj: r, line 1 (select --name door): It finds nothing", "line 2 (move 1,0,0): Nothing",
              "line 3 (keep): Nothing", "2 of 4 files: missing.obj, other.obj"}) {
            QVERIFY2(outcome.errors.contains(part), qPrintable(outcome.errors));
        }
    }

    void anAddressThatIsGoneIsNamed() {
        const Program program;
        program.put("in.obj", rowOf({"a", "b"}));
        program.put("r", "pick only /*/a /*/gone\nexport out.glb");
        const Outcome outcome = program.run("run r in.obj");
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.errors.contains("/*/gone"), qPrintable(outcome.errors));
        QCOMPARE(namesIn(program.objectsOf("out.glb")), "a");
    }

    void anOperationIsAFlagToo() {
        const Program program;
        program.put("in.obj", rowOf({"a", "b"}));
        LARIAT_RUNS(program, "convert in.obj out.glb --pick \"only /*/b\" --move -1,0,0 --keep");
        const QJsonArray objects = program.objectsOf("out.glb");
        QCOMPARE(namesIn(objects), "b");
        QCOMPARE(objects[0]["min"][0].toDouble(), 1.0);
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::RecipeTest)
#include "recipe_test.moc"
