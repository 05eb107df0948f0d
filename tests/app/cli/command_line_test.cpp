#include "app/cli/cli.h"
#include "app/cli/command.h"
#include "tests/app/cli/inputs.h"
#include "tests/support/shapes.h"

#include <QStringEncoder>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// From the front, a metre is ten pixels and the origin is at (50, 50).
const QString front = "--eye 0,0,20 --target 0,0,0 --height 10 --viewport 100,100 ";

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    Program program_;

private Q_SLOTS:
    void initTestCase() { putInputs(program_); }

    void selects_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("names");
        const auto add = [](const QString& options, const char* names, const QString& start = "row.lariat " + front) {
            QTest::newRow(qPrintable(start.section(' ', 0, 0) + ' ' + options)) << start + options << names;
        };
        add("--rect 25,45,55,55", "Left Middle Core Ball");
        add("--rect=55,55,-5,45 --rule enclose", "Core");
        add("--rect 25,45,55,55 --mode projected --anchor origin", "Middle Core Ball");
        add("--rect 25,45,55,55 --mode visible", "Left Middle");
        add("--rect 56.5,56.5,57.5,57.5", "Middle");
        add("--rect 56.5,56.5,57.5,57.5 --test box", "Middle Ball");
        add("--circle 80,50,3", "Right");
        add("--circle 80,50,3 --level model", "Left Middle Right Core");
        add("--circle 80,50,3 --up 0,-1,0", "Left");
        add("--polygon 20,50,50,0,80,50,50,10", "Left Right");
        add("--point 50,50", "Middle");
        add("--point 50,50 --near 22", "Ball");
        add("--point 50,50 --far 5", "");
        add("--point 50,50 --name ball", "Ball");
        add("--point 92,50 --tolerance 3", "Right");
        add("--rect 0,0,100,100 --section 1.5,-9,-9,9,9,9", "Right");
        add("--section -9,-9,-9,9,9,-2", "Ball");
        add("--name r*t", "Right");
        add("--name row --invert", "Ball");
        add("--material idd", "Middle");
        add("--smaller-than 5mm", "Core");
        add("--larger-than 100tris", "Ball");
        add("--larger-than 1 --smaller-than 100tris --rect 0,0,50,100", "Left Middle");
        add("--like Left", "Left Middle Right");
        add("--like b*", "Ball");
        add("--buried", "Core");
        add("--buried 15", "Core Ball");
        add("--buried=15% --invert", "Left Middle Right");
        add("--set \"Two of them\"", "Left Ball");
        add("--rect 0,0,1920,1080 --rule enclose", "Left Middle Right Core Ball", "row.lariat ");
        add("--view top --rect 0,0,1920,400", "Ball", "row.lariat ");
        add("--eye 20,0,0 --target 0,0,0 --fov 30 --point 960,540", "Right", "row.lariat ");
        add("--rect 0,0,1920,1080", "Ball", "viewed.lariat ");
        add("--point 960,540", "Ball", "viewed.lariat ");
        add("--point 660,540 --section -9,-9,-9,9,9,9", "Right", "viewed.lariat ");
        add("--point 960,540 --view front", "Middle", "viewed.lariat ");
        add("--name left", "Left", "viewed.lariat ");
        add("--name class=Space", "Bolt Schild ä Crate", "room.lariat ");
    }
    void selects() {
        QFETCH(QString, line);
        const Outcome outcome = program_.run("select --json " + line);
        QCOMPARE(outcome.errors, QString());
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.json()["ms"].isDouble());
        QTEST(namesIn(outcome.json()["selected"]), "names");
    }

    void selectsAndExportsFaces_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("printed");
        QTest::newRow("a region") << "--rect 5,35,25,65" << "Row/Left\t10\n";
        QTest::newRow("enclosed") << "--rect 5,35,25,65 --rule enclose" << "Row/Left\t2\n";
        QTest::newRow("in sight") << "--rect 5,42,55,58 --mode visible --name middle" << "Row/Middle\t2\n";
        QTest::newRow("a section") << "--section 3.5,-9,-9,9,9,9" << "Row/Right\t10\n";
        QTest::newRow("a click") << "--point 82,53" << "Row/Right\t1\n";
        QTest::newRow("a flood") << "--point 82,53 --flood-over-plane" << "Row/Right\t2\n";
        QTest::newRow("the others") << "--rect 15,0,100,100 --invert" << "Row/Left\t2\n";
    }
    void selectsAndExportsFaces() {
        QFETCH(QString, options);
        QFETCH(QString, printed);
        const Outcome outcome =
            program_.run("select row.lariat --level face --overwrite --export faces.glb " + front + options);
        QCOMPARE(outcome.out, printed);
        const QJsonArray written = program_.objectsOf("faces.glb");
        QCOMPARE(written.size(), 1);
        QCOMPARE(written[0]["triangles"].toInt(), printed.section('\t', 1).toInt());
    }

    void aQueryCountsFaces() {
        const Outcome outcome =
            program_.run("select row.lariat --queries - " + front, R"({"circle": [82, 53, 0.5], "level": "face"})");
        QCOMPARE(outcome.json()["selected"][0]["faces"].toInt(), 2);
    }

    void printsPaths() { QCOMPARE(program_.run("select row.lariat --name l*").out, "Row/Left\n"); }

    void listsPairs_data() {
        QTest::addColumn<QString>("pairs");
        QTest::newRow("") << "Middle Core 0";
        QTest::newRow("--deeper-than 2m") << "";
        QTest::newRow("--between name=Core --and all") << "Core Middle 0";
        QTest::newRow("--within 1 --between name!=Core") << "Left Middle 1, Middle Right 1";
        QTest::newRow("--within 250cm --between name=Ball --and size>1") << "Ball Middle 2.2";
    }
    void listsPairs() {
        const Outcome outcome = program_.run(QString("clashes row.lariat --json ") + QTest::currentDataTag());
        QVERIFY2(outcome.json()["ms"].isDouble(), qPrintable(outcome.errors));
        QStringList pairs;
        for (const QJsonValue pair : outcome.json()["pairs"].toArray()) {
            pairs << namesIn(QJsonArray{pair["a"], pair["b"]}) + ' ' + QString::number(pair["gap"].toDouble());
        }
        QTEST(pairs.join(", "), "pairs");
    }

    void pairsAreCsvOfWhatIsShown() {
        SceneData scene;
        const NodeId locked = addObject(scene, "=1+1", ballMesh(1));
        addObject(scene, "Ball, small", ballMesh(0.5), Affine::translate({0, 0, 2}));
        const NodeId hidden = addObject(scene, "Room", boxMesh(Vec3(9.0)));
        scene.flags[locked] = lockedFlag;
        scene.flags[hidden] = hiddenFlag;
        program_.save("balls.lariat", {scene});
        const QStringList lines = program_.run("clashes balls.lariat --within 1").out.trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        QVERIFY(
            lines[0].startsWith("a id,a name,b id,b name,gap,x,y,z,depth,position x,position y,position z,status,"));
        QVERIFY(lines[1].startsWith("0,'=1+1,1,\"Ball, small\",0.5,0,0,1.25,0,0,0,1.25,new,"));
    }

    void answersEachLineBeforeTheNextIsSent() {
        QProcess process;
        program_.start(process, "select row.lariat --queries - --mode visible " + front);
        const auto ask = [&](const QByteArray& line) {
            process.write(line + "\r\n\n");
            while (!process.canReadLine() && process.waitForReadyRead()) {
            }
            return QJsonDocument::fromJson(process.readLine());
        };
        QCOMPARE(namesIn(ask(R"({"circle": [50, 50, 5]})")["selected"]), "Middle");
        QCOMPARE(namesIn(ask(R"({"circle": [50, 50, 5], "mode": "frustum"})")["selected"]), "Middle Core Ball");
        const QJsonDocument click = ask(R"({"point": [50, 50], "camera": {"eye": [0, 0, 30], "fov": 20}})");
        QCOMPARE(namesIn(click["hits"]), "Middle Core Ball");
        QCOMPARE(click["hits"][0]["distance"].toDouble(), 29.0);
        QCOMPARE(click["selected"][0]["id"].toInt(), 2);
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 0);
    }

    void readsQueriesInAnyUnicodeEncoding() {
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encoder(encoding, QStringEncoder::Flag::WriteBom);
            program_.put("q.jsonl", encoder(QString("{\"point\": [20, 50]}\r\n{\"point\": [80, 50]}\r\n")));
            const Outcome outcome = program_.run("select row.lariat --queries q.jsonl " + front);
            QCOMPARE(outcome.errors, QString());
            QVERIFY(outcome.out.section('\n', 0, 0).contains("Left") && outcome.out.section('\n', 1).contains("Right"));
        }
    }

    void namesTheFaultInAQuery_data() {
        QTest::addColumn<QByteArray>("query");
        QTest::addColumn<QString>("fault");
        const auto add = [](const QByteArray& query, const char* fault) { QTest::newRow(fault) << query << fault; };
        add(R"({"rect": [0, 0, 1, 1], "colour": 1})", "colour");
        add(R"({"rect": [0, 0, 1, 1], "mode": "xray"})", "xray");
        add(R"({"rect": [0, 0, 1, 1], "camera": {"zoom": 1}})", "zoom");
        add(R"({"rect": [0, 0, 1, 1], "camera": {"fov": 1, "height": 1}})", "not both");
        add(R"({"rect": [0, 0, 1, 1], "camera": {"eye": [1, 1, 1], "target": [1, 1, 1]}})", "impossible");
        add(R"({"rect": [0, 0, 1, 1], "section": {"min": [0, 0, 0]}})", "section");
        add(R"({"rect": [0, 0, 1, 1], "viewport": [0, 9]})", "viewport");
        add(R"({"rect": [0, 0, 1, 1], "point": [0, 0]})", "only one");
        add(R"({"rect": [0, 0, 1, "1"]})", "4 numbers");
        add(R"({"circle": [0, 0, -1]})", "radius");
        add(R"({"polygon": [[0, 0], [1, 1], 2]})", "polygon");
        add("{}", "needs one");
        add("{", "not valid JSON");
        add("{\n\"point\": [1, 1]}", "on one line");
        add(R"({"point": [NaN, 1]})", "column 12");
        add(R"({"point": [1e999, 1]})", "column 17: illegal number");
        add(QByteArray(100'000, '[') + QByteArray(100'000, ']'), "JSON object");
    }
    void namesTheFaultInAQuery() {
        QFETCH(QByteArray, query);
        QFETCH(QString, fault);
        program_.put("q.jsonl", "{\"point\": [1, 1]}\n\n" + query);
        const Outcome outcome = program_.run("select row.lariat --queries q.jsonl");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out.count('\n'), 1);
        QVERIFY2(outcome.errors.contains("q.jsonl, line 3") && outcome.errors.contains(fault),
                 qPrintable(outcome.errors));
    }

    void refuses_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("fault");
        const auto add = [](const char* line, int status, const char* fault) {
            QTest::newRow(line) << status << fault;
        };
        add("--frobnicate", 2, "--frobnicate");
        add("info", 2, "needs a file");
        add("info row.lariat extra", 1, "extra");
        add("info flat.obj --reload", 2, "for a .lariat file");
        add("info row.lariat --rect 0,0,1,1", 2, "--rect");
        add("info row.lariat --json=yes", 2, "no value");
        add("info row.lariat --unit mm", 2, "metres");
        add("info row.lariat --reader assimp", 2, "for models");
        add("info flat.obj --reader other", 2, "assimp");
        add("info flat.obj --unit parsec", 2, "parsec");
        add("info flat.obj --quality best", 2, "best");
        add("info flat.obj --quality 0mm", 2, "0mm");
        add("info row.lariat --quality fine", 2, "meshed already");
        add("clashes row.lariat --and all", 2, "--between");
        add("clashes row.lariat --within 1 --deeper-than 1", 2, "--deeper-than");
        add("clashes row.lariat --test Weekly", 1, "no clash tests");
        add("clashes row.lariat --test Weekly --within 1", 2, "--test");
        add("clashes row.lariat --since row.lariat", 1, "no BCF file");
        add("clashes row.lariat --bcf out.zip", 2, ".bcf");
        add("clashes row.lariat --status soon", 2, "untested");
        add("clashes row.lariat --within -1", 2, "-1");
        add("clashes row.lariat --deeper-than deep", 2, "deep");
        add("clashes row.lariat --between nmae=Left", 1, "name");
        add("select row.lariat", 2, "needs a region");
        add("select row.lariat --rect", 2, "needs a value");
        add("select row.lariat --rect 1,2,3", 2, "4 numbers");
        add("select row.lariat --polygon 1,2,3,4,5", 2, "polygon");
        add("select row.lariat --point 1,1 --rule near", 2, "near");
        add("select row.lariat --name a --name b", 2, "twice");
        add("select row.lariat --smaller-than big", 2, "big");
        add("select row.lariat --name a --clean", 2, "--export");
        add("select row.lariat --queries - --export a.glb", 2, "--queries");
        add("convert row.lariat", 2, "output");
        add("convert row.lariat a.fbx", 2, "a.fbx");
        add("convert row.lariat a.glb --export-unit mm", 2, "metres");
        add("convert row.lariat a.glb --simplify 0.5", 2, "0.5");
        add("compare row.lariat", 2, "an old and a new");
        add("compare row.lariat row.lariat extra", 2, "extra");
        add("compare row.lariat absent.glb", 1, "absent.glb");
        add("convert row.lariat a.glb --compress=zip", 2, "zip");
        add("convert row.lariat a.stl --compress", 2, ".glb");
        add("convert row.lariat a.glb --texture-size 0", 2, "PIXELS");
        add("convert row.lariat a.glb --section-at-storey Roof", 2, "only for .lariat");
        add("select row.lariat --name a --export a.glb --scope scene", 2, "--scope");
        add("convert row.lariat a.glb --per group", 2, "--export-each");
        add("info absent.glb", 1, "absent.glb");
        add("info cut.lariat", 1, "cut short");
        add("select row.lariat --queries absent.jsonl", 1, "absent.jsonl");
        add("select row.lariat --set Other", 1, "Two of them");
        add("select row.lariat --like Nothing", 1, "Nothing");
        add("select row.lariat --name nothing --export a.glb", 1, "nothing was written");
        add("convert row.lariat ./row.lariat", 1, "--overwrite");
        add("convert flat.obj ./flat.obj --overwrite", 1, "input");
        add("convert row.lariat nowhere/a.glb", 1, "nowhere/a.glb");
    }
    void refuses() {
        QFETCH(QString, fault);
        const QStringList before = program_.entries();
        const Outcome outcome = program_.run(QTest::currentDataTag());
        QTEST(outcome.status, "status");
        QVERIFY2(QString(outcome.errors).replace("nowhere\\", "nowhere/").contains(fault), qPrintable(outcome.errors));
        QCOMPARE(outcome.out, QString());
        QCOMPARE(program_.entries(), before);
    }

    void describesADocument() {
        const QJsonDocument info = program_.run("info room.lariat --json").json();
        const QJsonValue objects = info["objects"];
        QCOMPARE(namesIn(objects), "Bolt Bolt Schild ä Wire Crate");
        QCOMPARE(objects[4]["path"].toArray(), (QJsonArray{"Room", "Shelf", "Crate"}));
        QVERIFY(objects[0]["mesh"] == objects[1]["mesh"] && objects[0]["mesh"] != objects[2]["mesh"]);
        QCOMPARE(objects[0]["triangles"].toInt(), 12);
        QCOMPARE(objects[0]["area"].toDouble(), 22.0); // of 1 m × 2 m × 3 m
        QCOMPARE(objects[0]["volume"].toDouble(), 6.0);
        QVERIFY(program_.objectsOf("flat.obj").at(0)["volume"].isNull());
        QVERIFY(objects[2]["min"][1] == 3 && objects[2]["max"][1] == 4);
        for (int i = 0; i < 5; ++i) {
            QVERIFY(objects[i]["selected"] == (i == 0) && objects[i]["locked"] == (i == 1) &&
                    objects[i]["hidden"] == (i == 3));
        }
        QCOMPARE(info["materials"][1]["color"].toArray(), (QJsonArray{0.8, 0.8, 0.8, 0.5}));
        QVERIFY(info["materials"][1]["textured"] == false && info["materials"][2]["textured"] == true);
        const QString tree = program_.run("info row.lariat").out;
        QVERIFY2(tree.startsWith("Row/\n  Left  12 triangles, from (-4, -1, -1) to (-2, 1, 1)\n"), qPrintable(tree));
        QCOMPARE(program_.run("info flat.obj").out.count(" 1 triangle,"), 2);
    }

    void comparesTwoFiles() {
        SceneData next = row();
        next.locals[1].translation.y = 0.5;
        next.properties[2] = makeProperties({{"Fire", "R90"}});
        next.names[3] = "\x1b[2J";
        program_.save("next.lariat", {next});
        LARIAT_RUNS(program_, "convert next.lariat next.glb");
        const Outcome lines = program_.run("compare row.lariat next.lariat");
        QCOMPARE(lines.out, "added\tRow/\\u001b[2J\t\nremoved\tRow/Right\t\nmoved\tRow/Left\tby 500 "
                            "mm\nchanged\tRow/Middle\tFire: (none) → R90\n");
        QVERIFY(lines.errors.contains("1 added, 1 removed, 1 moved, 1 changed, 2 unchanged"));
        const QJsonDocument json = program_.run("compare row.lariat next.glb --json").json();
        QCOMPARE(json["removed"][0]["path"], QJsonArray({"Row", "Right"}));
        QCOMPARE(json["moved"][0]["distance"].toDouble(), 0.5);
        QCOMPARE(json["reshaped"], QJsonArray());
        QCOMPARE(namesIn(json["changed"]), "Middle");
        QCOMPARE(json["changed"][0]["properties"][0]["new"].toString(), "R90");
        QCOMPARE(program_.run("compare row.lariat next.glb --json --shape-tolerance 1m").json()["unchanged"].toInt(),
                 3);
    }

    void namesCannotSteerTheTerminal() {
        const QString name = QString("a\x1b[2J\n\"\\\x7f") + QChar(0x9b) + "é";
        SceneData scene = row();
        scene.names[1] = scene.sets[0].name = name.toStdString();
        program_.save("odd.lariat", {scene, {}, {}, {name}});
        for (const char* line : {"info", "info --json", "select --name 2J", "select --set none"}) {
            const Outcome outcome = program_.run(line + QString(" odd.lariat"));
            const QString all = outcome.out + outcome.errors;
            QCOMPARE(all.count("a\\u001b[2J\\u000a"), all.count("[2J"));
            QVERIFY(all.count("[2J") >= 2 && !all.contains(QRegularExpression("[\\x1b\\x7f\\x9b]")));
        }
        QCOMPARE(program_.objectsOf("odd.lariat").at(0)["name"].toString(), name);
    }

    void tellsTheCommandLineFromTheEditor() {
        for (const char* line :
             {"", "a.glb b.obj", "-platform xcb a.glb", "--style=fusion", "-geometry -0-0", "-- -a.glb"}) {
            QVERIFY2(!isCommandLine(QProcess::splitCommand(QString(line))), line);
        }
        for (const char* line : {"info a.glb", "convert", "import-helper", "-h", "--version", "a.glb --oops"}) {
            QVERIFY2(isCommandLine(QProcess::splitCommand(QString(line))), line);
        }
    }

    void aFilterIsShortForAQuery_data() {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("names");
        const auto add = [](const QString& filter, const QString& query, const char* names) {
            QTest::newRow(qPrintable(filter)) << filter << query << names;
        };
        add("--name ?igh*", "matching ?igh*", "Right");
        add("--name row", "matching row", "Left Middle Right Core");
        add("--larger-than 12tris", "triangles > 12", "Ball");
        add("--like Left", "like name == Left", "Left Middle Right");
        add("--like cor --shape-tolerance 1mm", "like matching cor within 1mm", "Core");
        add("--buried", "buried", "Core");
        add("--buried 1%", "buried below 1%", "Core");
        for (const QString size : {"5000µm", "5000 μm", "0.5 cm", "3/16in", "0ft 1/4 in", "0 m 5 mm"}) {
            add("--smaller-than \"" + size + '"', "size < " + size, "Core");
        }
    }

    void aFilterIsShortForAQuery() {
        QFETCH(QString, filter);
        QFETCH(QString, query);
        QTEST(namesIn(program_.run("select row.lariat --json " + filter).json()["selected"]), "names");
        QTEST(namesIn(program_.run("select row.lariat --json --where \"" + query + '"').json()["selected"]), "names");
    }

    void theReferenceIsThatOfTheProgram() {
        QVERIFY(program_.run("--version").out.contains(QRegularExpression(R"(^lariat \d+\.\d+\.\d+\n$)")));
        QVERIFY2(program_.run("--manual").out == program_.get(LARIAT_REFERENCE),
                 "Write it anew: lariat --manual > docs/reference/options.md");
    }

    void eachCommandHasItsOwnHelp() {
        const QString manPage = program_.run("--manual man").out.replace("\\-", "-");
        for (const cli::CommandKind& command : cli::commandKinds()) {
            const QString help = program_.run(QString(command.name) + " --help").out;
            QVERIFY(program_.run("--help").out.contains(command.help.left(20)));
            QCOMPARE(help.contains("--rect "), QStringList({"select", "run"}).contains(command.name));
            for (const OptionGroup& group : command.make()->options()) {
                for (const Option& option : group.options) {
                    const QRegularExpression name(QString("--%1(?![-a-z])").arg(option.name));
                    QVERIFY2(help.contains(name) && manPage.contains(name), option.name);
                    QVERIFY2(operationNamed(QString(option.name)) == nullptr, option.name);
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
