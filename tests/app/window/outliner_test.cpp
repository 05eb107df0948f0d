#include "app/features/outliner/row_delegate.h"
#include "core/io/lariat/format.h"
#include "tests/app/window/driver.h"
#include "tests/support/shapes.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>

namespace lariat::test {

class OutlinerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aBuildingOpensDownToItsStoreys() {
        SceneData scene;
        const auto add = [&](const char* ifcClass, NodeId parent) {
            return scene.add(
                Node{.name = ifcClass, .parent = parent, .properties = makeProperties({{ifcClassKey, ifcClass}})});
        };
        const NodeId site = add("IfcSite", add("IfcProject", none));
        addObject(scene, "Ground", boxMesh(Vec3(1.0)), {}, site);
        const NodeId storey = add("IfcBuildingStorey", add("IfcBuilding", site));
        addObject(scene, "Wall", boxMesh(Vec3(1.0)), {}, storey);
        Driver d(scene);
        const OutlinerModel& rows = d.panel<Outliner>().model();
        QCOMPARE(rows.nodeAt(rows.rowCount() - 1), storey);
    }

    void aRangeOfRowsTakesNothingBeyondItself() {
        SceneData scene = yard();
        addObject(scene, "Lid", boxMesh(Vec3(1.0)), {}, scene.add(Node{"Crate", 1}));
        addObject(scene, "First", boxMesh(Vec3(1.0)));
        scene.parents[0] = scene.add(Node{"Site"});
        Driver d(scene);
        d.panel<Outliner>().model().setUnfolded({d.id("Site"), d.id("Yard"), d.id("Row")}, true);
        d.click(d.cell("First"), {}, d.rows());
        d.click(d.cell("Left"), Qt::ShiftModifier, d.rows());
        QCOMPARE(d.selected(), "First Left");
        d.click(d.cell("Buried"), Qt::ShiftModifier, d.rows());
        QCOMPARE(d.selected(), "Buried First Left Lid Middle Right");
        d.panel<Outliner>().search().setText("ir");
        d.click(d.cell("Wire"), Qt::ShiftModifier, d.rows());
        QCOMPARE(d.selected(), "First Wire");
        d.key(Qt::Key_Comma);
        QVERIFY(!d.editor.scene().shown().contains(d.id("Wire")));
        d.key(Qt::Key_Comma);
        QVERIFY(d.editor.scene().shown().contains(d.id("Wire")));
    }

    void theOutlinerGroupsByClass() {
        SceneData scene = yard();
        PropertyPool pool;
        for (NodeId id = 0; id < scene.names.size(); ++id) {
            if (scene.names[id] == "Left" || scene.names[id] == "Right" || scene.names[id] == "Top") {
                scene.properties[id] =
                    pool.copy(std::vector<Property>{{"IFC class", scene.names[id] == "Top" ? "IfcRoof" : "IfcWall"}});
            }
        }
        Driver d(scene);
        const OutlinerModel& model = d.panel<Outliner>().model();
        const auto listed = [&] {
            QStringList rows;
            for (int row = 0; row < model.rowCount(); ++row) {
                rows << model.captionOf(model.nodeAt(row)).text;
            }
            return rows.join('|');
        };
        const auto cell = [&](int row, int column = 0) {
            return d.panel<Outliner>().view().visualRect(model.index(row, column)).center();
        };
        auto& grouping = *d.panel<Outliner>().findChild<QComboBox*>();
        QVERIFY(grouping.isVisible());
        grouping.setCurrentText("By class");
        LARIAT_TRY_COMPARE(listed(), "IfcRoof|IfcWall|No class");
        d.click(cell(1), {}, d.rows());
        QCOMPARE(d.selected(), "Left Right");
        d.key(Qt::Key_Right);
        QCOMPARE(listed(), "IfcRoof|IfcWall|Left|Right|No class");
        d.click(cell(2), {}, d.rows());
        d.click(cell(0), Qt::ShiftModifier, d.rows());
        QCOMPARE(d.selected(), "Left Top");
        d.click(cell(1, OutlinerModel::ShownColumn), {}, d.rows());
        QCOMPARE(d.names(d.editor.scene().objects() - d.editor.scene().shown()), "Left Right");
        d.click(cell(0), {}, d.rows());
        d.run("delete");
        LARIAT_TRY_COMPARE(listed(), "IfcWall|Left|Right|No class");
        d.panel<Outliner>().search().setText("Rig");
        LARIAT_TRY_COMPARE(listed(), "IfcWall|Right");
        grouping.setCurrentText("By place");
        QCOMPARE(listed(), "Yard|Row|Right");
    }

    void aDropBetweenRowsReorders_data() {
        QTest::addColumn<QString>("row");
        QTest::addColumn<int>("offset");
        QTest::addColumn<QString>("children");
        QTest::newRow("above an object") << "Buried" << -8 << "Row, Top, Buried, Wire";
        QTest::newRow("below the last") << "Wire" << 8 << "Row, Buried, Wire, Top";
        QTest::newRow("above a group") << "Row" << -8 << "Top, Row, Buried, Wire";
        QTest::newRow("onto a group") << "Row" << 0 << "Row, Buried, Wire";
        QTest::newRow("below an open group") << "Yard" << 8 << "Top, Row, Buried, Wire";
    }
    void aDropBetweenRowsReorders() {
        QFETCH(QString, row);
        QFETCH(int, offset);
        Driver d;
        d.click(d.at(0, 2.5));
        d.drag({d.cell("Top"), d.cell(row.toStdString()) + QPoint(0, offset)}, {}, Qt::LeftButton, d.rows());
        QTEST(d.childrenOf("Yard"), "children");
    }

    void longNamesKeepWhatTellsThemApart() {
        const QFontMetrics metrics((QFont()));
        const QStringList names{"Basic Wall:Interior - Partition 92mm Stud:Level 1 West wing",
                                "Basic Wall:Interior - Partition 120mm Stud:Level 1 West wing"};
        const int width = metrics.horizontalAdvance("Basic Wall:Interior");
        const QString shown = elidedAmong(names[0], {"Roof", names[1]}, metrics, width);
        QVERIFY2(shown.startsWith("Basic") && shown.contains("92") && metrics.horizontalAdvance(shown) <= width,
                 qPrintable(shown));
        QVERIFY(elidedAmong(names[1], {names[0]}, metrics, width).contains("120"));
        QCOMPARE(elidedAmong("Door 1", {"Door 2"}, metrics, width), "Door 1");
    }

    void anUnnamedGroupIsShownByWhatItHolds() {
        SceneData scene = yard();
        scene.names[1] = "Group";
        QCOMPARE(Driver(scene).childrenOf("Yard"), "Left and 2 more, Buried, Top, Wire");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::OutlinerTest)
#include "outliner_test.moc"
