#include "app/features/inspector/property_list.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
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

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void areListedBySet_data() {
        QTest::addColumn<QString>("selected");
        QTest::addColumn<QString>("search");
        QTest::addColumn<QString>("rows");
        QTest::newRow("one") << "Middle" << "" << "IFC class:IfcWall [Size] Base:0 [Wall] Fire:R90";
        QTest::newRow("shared") << "Left Middle" << "" << "IFC class:IfcWall [Wall] Fire:R90 [Size] Base:mixed";
        QTest::newRow("none shared") << "Left Right" << "" << "";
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
                 "IFC class\tIfcWall\nWall.Fire\tR90\nWall.Note\t'=1+1 <b>\nSize.Base\t-0.5");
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
