#include "core/steps/step.h"
#include "tests/app/cli/program.h"
#include "tests/support/shapes.h"

#include <QTest>

namespace lariat::test {
namespace {

/// Two doors and a chair on a floor, as one revision or the next calls them.
Contents revision(const char* floor, const char* widthKey, const char* chairClass) {
    SceneData scene;
    const NodeId group = scene.add(Node{floor});
    for (const auto& [name, width] : {std::pair("Tür", 1.0), std::pair("@Gate", 2.0)}) {
        const NodeId door =
            addObject(scene, name, boxMesh({width, 2, 0.5}), Affine::translate({3 * width, 0, 0}), group);
        scene.properties[door] =
            makeProperties({{"IFC class", "IfcDoor"}, {widthKey, plainNumber(width), Property::Scalar}});
    }
    scene.properties[addObject(scene, "Chair", boxMesh(Vec3(0.5)), {}, group)] =
        makeProperties({{"IFC class", chairClass}});
    scene.sets.push_back({"Big", {}, "volume > 1.5"});
    return {scene, {1}};
}

} // namespace

class WhereTest : public QObject {
    Q_OBJECT

    Program program_;

private Q_SLOTS:
    void initTestCase() {
        program_.save("old.lariat", revision("Ground", "Door.Width", "IfcFurnishingElement"));
        program_.save("new.lariat", revision("Ground", "Base.Width", "IfcFurniture"));
    }

    void prints_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("out");
        QTest::addColumn<QString>("errors");
        const auto row = [](const char* options, int status, const char* out, const char* errors = "") {
            QTest::newRow(options) << options << status << out << errors;
        };
        row("--where class=IfcDoor --name gate", 0, "Ground/@Gate\n");
        row("--where class=IfcDoor --invert", 0, "Ground/Chair\n");
        row("--where selected", 0, "Ground/Tür\n");
        row("--set Big", 0, "Ground/@Gate\n");
        row("--where class=IfcDor", 0, "", "The nearest values: IfcDoor.");
        row("--where \"size < big\"", 1, "", "lariat: size < big\nlariat:        ^^^\n");
        row("--table name,Width --sort width --descending", 0, "name,Width\n'@Gate,2\nTür,1\nChair,\n");
        row("--table volume --by class", 0, "class,count,volume\nIfcDoor,2,3\nIfcFurnishingElement,1,0.125\n");
        row("--by path", 0, "path,count\nGround,3\n");
        row("--table name,Widht", 1, "", "The nearest: box.width, Door.Width.");
        row("--table name,", 2, "", "A key is missing");
        row("--table name --sort size", 2, "", "--sort needs");
        row("--table name --json", 2, "", "CSV");
    }
    void prints() {
        QFETCH(QString, options);
        QFETCH(QString, errors);
        const Outcome outcome = program_.run("select old.lariat " + options);
        QTEST(outcome.status, "status");
        QTEST(outcome.out, "out");
        QVERIFY2(errors.isEmpty() ? outcome.errors.isEmpty() : outcome.errors.contains(errors),
                 qPrintable(outcome.errors));
    }

    void aRecipeTellsWhereANewFileNamesThingsDifferently() {
        program_.put("doors.recipe", "select path = Ground and not class == IfcFurnishingElement\n"
                                     "table {name}.csv name, Door.Width\n");
        const Outcome old = program_.run("run doors.recipe old.lariat");
        QVERIFY2(old.status == 0 && !old.errors.contains("warning"), qPrintable(old.errors));
        QCOMPARE(program_.get("old.csv"), "\xef\xbb\xbfname,Door.Width\r\nTür,1\r\n'@Gate,2\r\n");
        const QString told = program_.run("run doors.recipe new.lariat").errors;
        QVERIFY2(told.contains("The nearest values: IfcFurniture") &&
                     told.contains(QRegularExpression("line 2.*key Door.Width.*Base.Width")),
                 qPrintable(told));
    }

    void aLayoutComesBackFromItsWords() {
        for (const char* name : {"IFC GUID", "a,b", "3\" (in)", "it's", "'x", "--by", " x  y", "a<b", "count"}) {
            const TableLayout layout{{QueryKey(name), QueryKey("size")}, {QueryKey(QString(name) + "2")}, name, true};
            QVERIFY2(Step::parse(Step(TableStep{{"a.csv"}, layout}).text()).as<TableStep>()->layout == layout, name);
        }
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::WhereTest)
#include "where_test.moc"
