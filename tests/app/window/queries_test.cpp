#include "app/features/find/find_panel.h"
#include "app/features/inspector/property_list.h"
#include "app/features/sets/sets_panel.h"
#include "app/features/table/key_picker.h"
#include "app/features/table/table_panel.h"
#include "core/operations/naming.h"
#include "core/operations/transforms.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QPushButton>
#include <QTreeWidget>

namespace lariat::test {
namespace {

/// The yard, in which Left and Right are doors, and Middle and Top are walls. With `filler`, it is too large to be
/// searched at once.
SceneData classedYard(int filler = 0) {
    SceneData scene = yard();
    const QMap<std::string, std::array<std::string_view, 2>> stated{
        {"Left", {"Door", "1"}}, {"Middle", {"Wall", "4"}}, {"Right", {"Door", "2"}}, {"Top", {"Wall", "1"}}};
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (const auto values = stated.find(scene.names[id]); values != stated.end()) {
            scene.properties[id] =
                makeProperties({{"IFC class", (*values)[0]}, {"Base.Width", (*values)[1], Property::Scalar}});
        }
    }
    const NodeId spare = filler > 0 ? scene.add(Node{"Spare"}) : none;
    for (int i = 0; i < filler; ++i) {
        scene.add(Node{"Spare", spare});
    }
    return scene;
}

void typeText(const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
}

QString offered(const Driver& d) {
    QStringList words;
    const auto* list = d.window.findChild<QListWidget*>("offers");
    for (int row = 0; list != nullptr && list->isVisible() && row < list->count(); ++row) {
        words << list->item(row)->text();
    }
    return words.join(' ');
}

void pushButton(Driver& d, const QWidget& panel, const QString& text) {
    for (const QPushButton* button : panel.findChildren<QPushButton*>()) {
        if (button->text().startsWith(text)) {
            LARIAT_TRY_VERIFY(button->isVisible() && button->isEnabled());
            QCoreApplication::processEvents(); // its place in the layout
            d.click(button->rect().center(), {}, button);
            return;
        }
    }
    QFAIL(qPrintable("There is no button " + text));
}

QString cellsOf(const TablePanel& panel) {
    const QAbstractItemModel& model = *panel.view().model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column) {
            cells << model.index(row, column).data().toString();
        }
        rows << (model.index(row, 0).data(Qt::BackgroundRole).isValid() ? "*" : "") + cells.join(' ').trimmed();
    }
    return rows.join(", ");
}

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void theOutlinerTakesAQuery_data() {
        QTest::addColumn<int>("filler");
        QTest::newRow("at once") << 0;
        QTest::newRow("from another thread") << 12'000;
    }
    void theOutlinerTakesAQuery() {
        QFETCH(int, filler);
        Driver d(classedYard(filler));
        const QLineEdit& field = d.panel<Outliner>().search();
        const OutlinerModel& rows = d.panel<Outliner>().model();
        d.run("search-outliner");
        typeText("clas");
        LARIAT_TRY_COMPARE(offered(d), "class clashing with");
        d.key(Qt::Key_Tab);
        typeText("= ");
        LARIAT_TRY_COMPARE(offered(d), "Door Wall");
        d.key(Qt::Key_Down);
        d.key(Qt::Key_Return);
        QCOMPARE(field.text(), "class = Door");
        QCOMPARE(offered(d) + d.selected(), "");
        LARIAT_TRY_VERIFY(rows.rowOf(d.id("Left")) >= 0 && rows.rowOf(d.id("Middle")) < 0);

        typeText(" or nme = Gate");
        LARIAT_TRY_VERIFY(field.accessibleDescription().startsWith("No object has the key nme. The nearest: name"));
        d.panel<Outliner>().search().setText("class = Door or name = Gate");
        d.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "Left Right");
        QCOMPARE(d.recipe(), "select class = Door or name = Gate\n");
        d.editor.perform(op::Rename{"Gate"}, NodeSet{d.id("Top")});
        LARIAT_TRY_VERIFY(rows.rowOf(d.id("Gate")) >= 0);
    }

    void findPreviewsAQueryAndKeepsItAsASet() {
        Driver d(classedYard());
        d.run("find-query");
        typeText("top > 2 and has class");
        LARIAT_TRY_COMPARE(d.previewed(), "Top");
        QCOMPARE(d.selected(), "");
        pushButton(d, d.panel<FindPanel>(), "Keep as a Set");
        typeText("High");
        d.key(Qt::Key_Return);
        const auto* sets = d.window.findChild<SetsPanel*>()->findChild<QListWidget*>();
        QCOMPARE(sets->count(), 1);
        LARIAT_TRY_COMPARE(sets->item(0)->text(), "High  (1 object)");
        d.editor.perform(op::Move{{0, 5, 0}}, NodeSet{d.id("Left")});
        LARIAT_TRY_COMPARE(sets->item(0)->text(), "High  (2 objects)");
        d.click(sets->visualItemRect(sets->item(0)).center(), {}, sets->viewport());
        QCOMPARE(d.selected(), "Left Top");
        QVERIFY(d.recipe().startsWith("keep-query High top > 2 and has class\n") &&
                d.recipe().endsWith("select set High\n"));
    }

    void clicksInTheInspectorBuildAQuery() {
        Driver d(classedYard());
        auto* tree = d.window.findChild<PropertyList*>()->findChild<QTreeWidget*>();
        const auto choose = [&](const char* object, const char* key, int action) {
            d.editor.select({d.id(object)}, Combine::Replace, {});
            tree->setCurrentItem(tree->findItems(key, Qt::MatchRecursive).at(0));
            tree->actions().at(action)->trigger();
            d.finishJobs();
        };
        choose("Left", "IFC class", 0);
        QCOMPARE(d.selected(), "Left Right");
        choose("Middle", "Width", 2);
        QCOMPARE(d.selected(), "Left Middle Right");
        choose("Top", "Width", 3);
        QCOMPARE(d.selected(), "Middle Right");
        QCOMPARE(d.recipe(), "select (class == Door or Base.Width == 4) and not Base.Width == 1\n");
    }

    void aNewColumnComesBeforeTheOneThatIdentifies() {
        Driver d(classedYard());
        TablePanel& table = d.panel<TablePanel>();
        d.run("table");
        table.setTableLayout({QueryKey::parseList("name,path")});
        LARIAT_TRY_VERIFY(cellsOf(table).startsWith("Left Yard/Row,"));
        pushButton(d, table, "Columns");
        QTest::keyClicks(table.findChild<KeyPicker*>()->findChild<QLineEdit*>(), "base width\r");
        table.findChild<KeyPicker*>()->close();
        LARIAT_TRY_VERIFY(cellsOf(table).startsWith("Left 1 Yard/Row,"));
    }

    void theTableKeepsInStepWithTheScene() {
        Driver d(classedYard());
        TablePanel& table = d.panel<TablePanel>();
        const auto clickRow = [&](int row, Qt::KeyboardModifiers modifiers = {}) {
            d.click({10, table.view().rowViewportPosition(row) + 5}, modifiers, table.view().viewport());
        };
        QVERIFY(!table.isVisible());
        d.run("table");
        table.setTableLayout({{QueryKey("name")}});
        LARIAT_TRY_COMPARE(cellsOf(table), "Left, Middle, Right, Buried, Top, Wire");
        pushButton(d, table, "Columns");
        QTest::keyClicks(table.findChild<KeyPicker*>()->findChild<QLineEdit*>(), "base width\r");
        table.findChild<KeyPicker*>()->close();
        LARIAT_TRY_COMPARE(cellsOf(table), "Left 1, Middle 4, Right 2, Buried, Top 1, Wire");
        QHeaderView* header = table.view().horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 15, 5});
        LARIAT_TRY_COMPARE(cellsOf(table), "Left 1, Top 1, Right 2, Middle 4, Buried, Wire");
        clickRow(1);
        clickRow(2, Qt::ShiftModifier);
        QCOMPARE(d.selected(), "Right Top");
        d.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "name\tBase.Width\nTop\t1\nRight\t2\n");
        d.run("delete");
        d.click(d.at(0, 0));
        LARIAT_TRY_COMPARE(cellsOf(table), "Left 1, *Middle 4, Buried, Wire");

        d.run("undo");
        d.run("undo");
        pushButton(d, table, "Group By");
        QTest::keyClicks(table.findChildren<KeyPicker*>().back()->findChild<QLineEdit*>(), "class\r");
        table.findChildren<KeyPicker*>().back()->close();
        LARIAT_TRY_COMPARE(cellsOf(table), "*Door 2  1 to 2, *Wall 2  1 to 4, 2");
        clickRow(1);
        QCOMPARE(d.selected(), "Middle Top");
    }

    void theSelectionsTableIsExportedAndRecorded() {
        const Scratch scratch;
        Driver d(classedYard());
        TablePanel& table = d.panel<TablePanel>();
        d.run("find-query");
        typeText("class = Door\r");
        d.run("table");
        table.setTableLayout({QueryKey::parseList("name,Width"), {}, "Width", true});
        LARIAT_TRY_COMPARE(cellsOf(table), "*Right 2, *Left 1");
        d.click({10, 5}, {}, table.view().viewport());
        QVERIFY(!table.busy());
        QCOMPARE(cellsOf(table), "*Right 2, Left 1");
        d.answerWith(scratch.path("doors.csv"));
        pushButton(d, table, "Export");
        QCOMPARE(scratch.get("doors.csv"), "\xef\xbb\xbfname,Width\r\nRight,2\r\nLeft,1\r\n");
        QCOMPARE(d.recipe(), "select class = Door\ntable {name}-doors.csv name,Width --sort Width --descending\n");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::QueriesTest)
#include "queries_test.moc"
