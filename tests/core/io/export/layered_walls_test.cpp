#include "tests/core/io/export/ifc_checks.h"
#include "tests/support/layered_wall.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// That wall with an opening, and a plain one.
QByteArray layeredWall() {
    IfcText ifc;
    const QByteArray wall = addLayeredWall(ifc);
    ifc.relate("RelVoidsElement", wall, ifc.element("OpeningElement", "Hole", IfcText::block("1,-1,0", "1,2,2")));
    const QByteArray plain = ifc.element("Wall", "Plain", IfcText::block("0,5,0", "4,0.3,3"));
    ifc.relate("RelContainedInSpatialStructure", '(' + wall + ',' + plain + ')',
               ifc.element("BuildingStorey", "Ground", ""));
    return ifc.text();
}

} // namespace

class LayeredWallsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
                QCOMPARE(std::lround(volume * 100), out.name(id).starts_with("Brick") ? 100 : 150);
            }
        }
        walls.sort();
        QTEST(walls.join(' '), "walls");
    }

    void aPropertyThatLayersHaveFromTheirWallIsTheWalls() {
        Handover job("wall.ifc", layeredWall());
        job.run("select Fire = R90; table @t.csv \"IFC GUID,Fire\"; table @sum.csv sum(Cost) --by class");
        QVERIFY(!job.get("sum.csv").contains("200"));
        job.run("properties-from @t.csv");
        QVERIFY(std::ranges::all_of(job.scene().nodes(),
                                    [&](NodeId id) { return job.scene().changedProperties(id).empty(); }));
        job.run("set-property Fire R120; export @out.ifc");
        const Scene out = job.read("out.ifc");
        for (const NodeId id : out.objects()) {
            QCOMPARE(propertyOf(out, id, "Wall.Fire"), out.name(id) == "Layered" ? "R120" : "");
        }
        job.run("set-property Own.New x; export @new.ifc");
        const Scene more = job.read("new.ifc");
        for (const NodeId id : more.objects()) {
            QCOMPARE(propertyOf(more, id, "Own.New"), more.name(id) == "Layered" ? "x" : "");
        }
        job.put("two.csv", "name,Fire\nBrick,R60\nBlock,R30\n");
        job.run("properties-from @two.csv");
        QVERIFY(job.context.texts(true).join(' ').contains("has changed it otherwise"));
        job.run("remove-property Fire; export @bare.ifc");
        QVERIFY(!job.get("bare.ifc").contains("'Fire'"));
    }

    void aWallThatBothHaveMovedIsAConflict() {
        Handover job("wall.ifc", layeredWall());
        job.run("select name = B*k; move 1,0,0; export @next.ifc --scope shown; move 1,0,0; replace wall @next.ifc");
        QCOMPARE(job.context.texts(true).filter("“Layered” has moved in the file too").size(), 1);
    }

    void onePieceTakesThePlaceOfAllItsLayers() {
        Handover job("wall.ifc", layeredWall());
        job.put("piece.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        job.run("select name = B*k; replace-with @piece.obj");
        QCOMPARE(job.scene().objects().size(), 2U);
    }
};

QTEST_GUILESS_MAIN(LayeredWallsTest)
#include "layered_walls_test.moc"
