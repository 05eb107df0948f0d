#include "core/operations/addresses.h"
#include "core/operations/operation.h"
#include "core/operations/words.h"
#include "core/steps/step.h"
#include "tests/app/cli/program.h"
#include "tests/support/random.h"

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

QString awkwardText(Random& random) {
    const QString signs = QStringLiteral("ab \"'/[]2*%#-\\ä");
    QString text;
    for (auto length = random.below(5); length > 0; --length) {
        text += signs[random.below(signs.size())];
    }
    return text;
}

} // namespace

class RecipeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wordsComeBackAsTheyWere() {
        Random random(1);
        for (int round = 0; round < 500; ++round) {
            const QStringList words{awkwardText(random), awkwardText(random), awkwardText(random)};
            QCOMPARE(splitWords(joinWords(words)), words);
        }
    }

    void everyNodeIsFoundByItsAddress() {
        Random random(2);
        Scene scene;
        Edit edit(scene, {});
        for (NodeId id = 0; id < 400; ++id) {
            edit.add(Node{.name = awkwardText(random).left(2).toStdString(),
                          .parent = id < 3 ? none : random.below(id / 3)});
        }
        scene.swap(edit.patch);
        for (const NodeId id : scene.nodes()) {
            const QStringList words = splitWords(joinWords(Addresses(scene).of(std::span(&id, 1))));
            QCOMPARE(Addresses(scene).find(words).nodes, NodeSet{id});
        }
    }

    void aStepIsWrittenAsItIsRead_data() {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"move 0.1,-2,1e-07",
              "move 1,2,3 own",
              "rotate 0,90,0 1,2,3 0,45,0",
              "scale 2,-1,1 own",
              "rename \"a \"\"b\"\"\"",
              "simplify 25%",
              "simplify 20000",
              "place rotation y 12.5",
              "edit-material Steel[2] opacity 0.5",
              "pick add /*/a \"/*/b c\"",
              "rooms hide",
              "merge material",
              "keep",
              "hide --on /*/a \"/*/b c\"",
              "select name = \"a b\"",
              "select --add --where \"size > 1\"",
              "select --toggle --point 1,2 --tolerance 4 --level face --view top",
              "select --polygon 1,2,3,4,5,6 --rule enclose --caps --section 0,0,0,1,1,1 --section-turn 0,45,0",
              "select --point 1,2 --eye 1,2,3 --up 0,0,1",
              "select --stroke 3,1,2 --name=--x --buried --invert",
              "export \"a b.glb\" --scope scene --overwrite --compress draco",
              "export a.stl --export-unit m --export-up y",
              "export a.stl --move=1,0,0 \"--rename=a b\" \"--rotate=0,90,0 own\" --clean",
              "reload",
              "replace \"a b\" next.ifc",
              "export-each parts --per group --format obj --texture-size 64",
              "table a.csv name,size --by class --scope shown",
              "picture a.png --style x-ray --transparent --no-edges --ghost --viewport 64,48 --height 3",
              "clashes a.csv --between all --and \"size < 1\" --within 5mm",
              "clashes a.bcf --test * --since old.bcf --status new,active --group-by storey --fail-on-new",
              "clash-test \"a b\" --between all --deeper-than 5mm --ignore-system --rename c",
              "clash-tests-by-model --ignore-assembly",
              "triage --ids 11111111-2222-3333-4444-555555555555 --approve --assign \"\" --comment \"a b\"",
              "read-bcf \"a b.bcf\"",
              "compare a.csv old.glb --shape-tolerance 1mm"}) {
            QTest::newRow(line) << line;
        }
    }
    void aStepIsWrittenAsItIsRead() {
        QFETCH(QString, line);
        QCOMPARE(Step::parse(line).text(), line);
    }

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
