#include "app/features/inspector/property_list.h"
#include "app/features/table/table_panel.h"
#include "core/base/utf8.h"
#include "core/io/lariat/format.h"
#include "core/operations/naming.h"
#include "core/operations/states.h"
#include "core/scene/identity.h"
#include "tests/app/window/driver.h"
#include "tests/support/ifc_text.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QTabBar>
#include <QTreeWidget>

namespace lariat::test {
namespace {

SceneData building() {
    SceneData scene = yard();
    const auto give = [&](const std::string& name, const std::vector<Property>& properties) {
        const auto id = static_cast<NodeId>(std::ranges::find(scene.names, name) - scene.names.begin());
        scene.properties[id] = makeProperties(properties);
        scene.flags[id] = properties.front().value == "IfcSpace" ? hiddenFlag : 0;
    };
    give("Left", {{"IFC class", "IfcWall"},
                  {"Wall.Fire", "R90"},
                  {"Size.Base", "-0.5", Property::Scalar},
                  {"Wall.Note", "=1+1\t<b>"}});
    give("Middle", {{"Size.Base", "0", Property::Scalar}, {"IFC class", "IfcWall"}, {"Wall.Fire", "R90"}});
    give("Top", {{"IFC class", "IfcSpace"}});
    return scene;
}

QTreeWidget& treeOf(const Driver& d) {
    return *d.window.findChild<PropertyList*>()->findChild<QTreeWidget*>();
}

void turnToProperties(const Driver& d) {
    d.window.findChild<QTabBar*>("inspectorTabs")->setCurrentIndex(1);
}

QString rowsOf(const Driver& d) {
    QStringList rows;
    for (QTreeWidgetItemIterator row(&treeOf(d)); treeOf(d).isVisible() && *row != nullptr; ++row) {
        rows << ((*row)->childCount() > 0 ? '[' + (*row)->text(0) + ']'
                                          : (*row)->text(0) + ':' + (*row)->text(1).left(7));
    }
    return rows.join(' ');
}

QString valueOf(const Driver& d, const std::string& name, std::string_view key) {
    return toQString(propertyOf(d.editor.scene(), d.id(name), key));
}

/// Opens the table, and in it the editor of that cell.
void editBaseOfMiddle(Driver& d) {
    TablePanel& table = d.panel<TablePanel>();
    const TableView& view = table.view();
    d.run("table");
    table.setTableLayout({QueryKey::parseList("name,Base")});
    LARIAT_TRY_VERIFY(!table.busy() && view.model()->columnCount() == 2);
    d.click(view.visualRect(view.model()->index(1, 1)).center(), {}, view.viewport());
    d.key(Qt::Key_Return);
}

/// Into the editor of a cell, in the place of what it holds.
void typeIntoCell(const QString& text, Qt::Key last = Qt::Key_Return) {
    LARIAT_TRY_VERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr);
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Backspace);
    QTest::keyClicks(QApplication::focusWidget(), text);
    QTest::keyClick(QApplication::focusWidget(), last);
    QCoreApplication::processEvents();
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void comeFirstForBuildingElementsUntilTheUserChooses() {
        Driver d(building());
        auto& tabs = *d.window.findChild<QTabBar*>("inspectorTabs");
        const auto tabFor = [&](const char* name) {
            d.editor.select({d.id(name)}, Combine::Replace, {});
            return tabs.currentIndex();
        };
        QCOMPARE(tabFor("Buried"), 0);
        QCOMPARE(tabFor("Left"), 1);
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(0).center());
        QCOMPARE(tabFor("Middle"), 0);
    }

    void areListedBySet_data() {
        QTest::addColumn<QString>("selected");
        QTest::addColumn<QString>("search");
        QTest::addColumn<QString>("rows");
        QTest::newRow("one") << "Middle" << "" << "IFC class:IfcWall [Size] Base:0 [Wall] Fire:R90";
        QTest::newRow("shared") << "Left Middle" << "" << "IFC class:IfcWall [Wall] Fire:R90 [Size] Base:mixed";
        QTest::newRow("none shared") << "Left Right" << "" << "There are none.:";
        QTest::newRow("by set and value") << "Left" << "wall. r9" << "[Wall] Fire:R90";
        QTest::newRow("no match") << "Left" << "roof" << "Nothing matches.:";
    }
    void areListedBySet() {
        QFETCH(QString, selected);
        QFETCH(QString, search);
        Driver d(building());
        turnToProperties(d);
        d.window.findChild<QLineEdit*>("propertySearch")->setText(search);
        for (const QString& name : selected.split(' ')) {
            d.editor.select({d.id(name.toStdString())}, Combine::Add, {});
        }
        QTEST(rowsOf(d), "rows");
    }

    void areCopiedAsHarmlessCells() {
        Driver d(building());
        d.click(d.at(-3, 0));
        turnToProperties(d);
        treeOf(d).setFocus();
        d.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 "IFC class\tIfcWall\nWall.Fire\tR90\nWall.Note\t\"'=1+1\t<b>\"\nSize.Base\t-0.5");
        treeOf(d).topLevelItem(2)->setSelected(true);
        d.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "Size.Base\t-0.5");
    }

    void anExportCanLeaveThemOut() {
        const Scratch folder;
        Driver d(building());
        for (const bool bare : {false, true}) {
            const QString name = bare ? "bare.glb" : "whole.glb";
            d.answerWith([bare](QDialog& dialog) { dialog.findChildren<QCheckBox*>().back()->setChecked(bare); });
            d.answerWith(folder.path(name));
            d.run("export");
            QVERIFY(folder.get(name).contains("Middle"));
            QCOMPARE(folder.get(name).contains("R90"), !bare);
        }
    }

    void areEditedInTheInspectorForTheWholeSelection() {
        Driver d(building());
        turnToProperties(d);
        d.editor.select({d.id("Left"), d.id("Middle")}, Combine::Replace, {});
        const auto fire = [&] { return treeOf(d).findItems("Fire", Qt::MatchRecursive).at(0); };
        const auto clickFire = [&] {
            QCoreApplication::processEvents();
            d.click(treeOf(d).visualItemRect(fire()).center(), {}, treeOf(d).viewport());
        };
        clickFire();
        QVERIFY(fire()->icon(0).isNull()); // only a set folds
        d.key(Qt::Key_F2);
        typeIntoCell("never", Qt::Key_Escape);
        QCOMPARE(d.selected(), "Left Middle");
        d.key(Qt::Key_F2);
        typeIntoCell("R120");
        LARIAT_TRY_COMPARE(valueOf(d, "Left", "Wall.Fire") + valueOf(d, "Middle", "Wall.Fire"), "R120R120");
        QVERIFY(fire()->font(1).italic() && fire()->toolTip(1).endsWith("R90"));

        clickFire();
        d.key(Qt::Key_Delete);
        LARIAT_TRY_COMPARE(fire()->text(1), "removed");
        QCOMPARE(d.selected(), "Left Middle");
        d.window.findChild<QLineEdit*>("newPropertyKey")->setText("Site.Lot");
        d.type("newPropertyValue", "B7");
        LARIAT_TRY_COMPARE(valueOf(d, "Middle", "Site.Lot"), "B7");
        QVERIFY(
            d.recipe().endsWith("set-property Wall.Fire R120\nremove-property Wall.Fire\nset-property Site.Lot B7\n"));
        for (int step = 0; step < 3; ++step) {
            d.run("undo");
        }
        QVERIFY(fire()->text(1) == "R90" && !fire()->font(1).italic());
    }

    void areEditedInTheTableRowByRow() {
        Driver d(building());
        TablePanel& table = d.panel<TablePanel>();
        const TableView& view = table.view();
        editBaseOfMiddle(d);
        typeIntoCell("1,5");
        LARIAT_TRY_COMPARE(valueOf(d, "Middle", "Size.Base"), "1.5");
        LARIAT_TRY_VERIFY(!table.busy());
        d.key(Qt::Key_Down);
        d.key(Qt::Key_F2);
        typeIntoCell("2");
        LARIAT_TRY_COMPARE(valueOf(d, "Right", "Base"), "2");
        QCOMPARE(valueOf(d, "Left", "Size.Base"), "-0.5");
        LARIAT_TRY_COMPARE(view.model()->index(1, 1).data(Qt::ToolTipRole).toString(), "1.5\nChanged. The file has: 0");
    }

    void whatIsBeingTypedInACellIsNotLost() {
        const Scratch folder;
        Driver d(building());
        TablePanel& table = d.panel<TablePanel>();
        const TableView& view = table.view();
        editBaseOfMiddle(d);
        typeIntoCell("1", Qt::Key_2);
        d.editor.perform(op::Rename{"West"}, NodeSet{d.id("Left")});
        LARIAT_TRY_VERIFY(!table.busy());
        QVERIFY(view.isEditing());
        d.answerWith(folder.path("typed.lariat"));
        d.run("save");
        d.finishJobs();
        QCOMPARE(propertyOf(Scene(readDocument(folder.path("typed.lariat")).scene), d.id("Middle"), "Size.Base"), "12");
        LARIAT_TRY_COMPARE(view.model()->index(0, 0).data().toString(), "West");
    }

    void whatIsBeingTypedInAListIsSaved() {
        const Scratch folder;
        Driver d(building());
        const NodeId left = d.id("Left");
        d.window.files().save(folder.path("typed.lariat"));
        d.finishJobs();
        d.editor.select({left}, Combine::Replace, {});
        turnToProperties(d);
        const auto typedAndSaved = [&] {
            d.key(Qt::Key_F2);
            typeIntoCell("R", Qt::Key_1);
            d.run("save");
            d.finishJobs();
            return Scene(readDocument(folder.path("typed.lariat")).scene);
        };
        QCoreApplication::processEvents();
        const QTreeWidgetItem* const fire = treeOf(d).findItems("Fire", Qt::MatchRecursive).at(0);
        d.click(treeOf(d).visualItemRect(fire).center(), {}, treeOf(d).viewport());
        QCOMPARE(toQString(propertyOf(typedAndSaved(), left, "Wall.Fire")), "R1");
        const NodeId top = d.id("Top");
        d.click(d.cell("Top"), {}, d.rows());
        QCOMPARE(toQString(typedAndSaved().name(top)), "R1");
    }

    void theTableOfAGroupHasWhatIsLockedInIt() {
        Driver d(building());
        TablePanel& table = d.panel<TablePanel>();
        d.editor.perform(op::Lock(), NodeSet{d.id("Left")});
        d.editor.select({d.id("Row")}, Combine::Replace, {});
        d.run("table");
        table.setTableLayout({QueryKey::parseList("name")});
        LARIAT_TRY_VERIFY(!table.busy() && table.view().model()->columnCount() == 1);
        QCOMPARE(table.view().model()->index(0, 0).data().toString(), "Left");
    }

    void aTableIsPreviewedBeforeItIsTaken() {
        const Scratch folder;
        Driver d(building());
        d.answerWith(folder.put("t.csv", "name;Fire\nLeft;R30\nMiddle;R90\nGone;R30\n"));
        QStringList seen;
        d.answerWith([&](QDialog& dialog) {
            seen << forecastOf(dialog) << valueOf(d, "Left", "Wall.Fire");
            const auto* const cells = dialog.findChild<QTreeWidget*>("changedCells");
            for (int column = 0; cells->topLevelItemCount() == 1 && column < cells->columnCount(); ++column) {
                seen << cells->topLevelItem(0)->text(column);
            }
            seen << dialog.findChild<QListWidget*>("problems")->item(0)->text();
        });
        d.run("properties-from");
        d.finishJobs();
        QCOMPARE(seen.join('|'),
                 "Values changed: 1, of 1 object. Rows that find nothing: 1.|R90|2|Left|Wall.Fire|R90|R30|"
                 "Row 4: No object is “Gone”.");
        QCOMPARE(valueOf(d, "Left", "Wall.Fire"), "R30");
        QCOMPARE(d.recipe(), "properties-from " + folder.path("t.csv") + '\n');
    }

    void theExportDialogOffersTheSourcesFormatAndSaysWhatItLoses() {
        const Scratch folder;
        IfcText ifc;
        ifc.element("Wall", "Wall", IfcText::block("0,0,0", "1,1,1"));
        Driver d{SceneData()};
        d.window.imports().open({folder.put("house.ifc", ifc.text())});
        d.finishJobs();
        d.editor.take(Step::parse(u"select-all"));
        d.editor.take(Step::parse(u"new-material Red"));
        QStringList seen;
        d.answerWith([&](QDialog& dialog) {
            seen << dialog.findChild<QComboBox*>("format")->currentText() << forecastOf(dialog);
        });
        d.answerWith(folder.path("part"));
        d.run("export");
        d.finishJobs();
        QCOMPARE(seen.value(0), "IFC (.ifc)");
        QVERIFY2(seen.value(1).contains("keeps the source's colours"), qPrintable(seen.value(1)));
        QVERIFY(folder.get("part.ifc").contains("IFCWALL("));
    }

    void oneCommandShowsAndHidesTheRooms() {
        Driver d(building());
        d.click(d.at(3, 0));
        d.run("hide");
        d.run("rooms");
        QCOMPARE(d.names(d.editor.scene().nodes() - d.editor.scene().shown()), "Right");
        QVERIFY(d.window.commands()["rooms"]->isChecked());
        d.run("rooms");
        QCOMPARE(d.names(d.editor.scene().nodes() - d.editor.scene().shown()), "Right Top");
        QVERIFY(!Driver().window.commands()["rooms"]->isEnabled());
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::PropertiesTest)
#include "properties_test.moc"
