#include "app/features/colours/colour_panel.h"
#include "app/features/compare/compare_panel.h"
#include "app/features/messages/banner.h"
#include "app/ui/legend_list.h"
#include "core/io/lariat/format.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

namespace lariat::test {
namespace {

NodeId idIn(const SceneData& scene, const std::string& name) {
    return static_cast<NodeId>(std::ranges::find(scene.names, name) - scene.names.begin());
}

/// Against the yard, it has no "Top" but a "Shed", and its "Left", "Middle" and "Right" differ each in one way.
SceneData otherYard() {
    SceneData scene = yard();
    scene.locals[idIn(scene, "Left")].translation.y = -1.5;
    scene.locals[idIn(scene, "Middle")].linear = Mat3(0.9);
    scene.properties[idIn(scene, "Right")] = makeProperties({{"Fire", "R90"}});
    scene.locals[idIn(scene, "Top")].translation.x = 3;
    scene.names[idIn(scene, "Top")] = "Shed";
    return scene;
}

SceneData classedYard() {
    SceneData scene = yard();
    for (const auto& [name, kind] :
         {std::pair("Left", "IfcDoor"), std::pair("Right", "IfcDoor"), std::pair("Top", "IfcWall")}) {
        scene.properties[idIn(scene, name)] = makeProperties({{"IFC class", kind}});
    }
    return scene;
}

QString rowsOf(const LegendList& legend) {
    QStringList rows;
    for (int i = 0; i < legend.topLevelItemCount(); ++i) {
        if (const QTreeWidgetItem& row = *legend.topLevelItem(i); !row.isHidden()) {
            rows << row.text(0) + ':' + row.text(1);
        }
    }
    return rows.join(' ');
}

void clickRow(Driver& d, const QAbstractItemView& view, int row, Qt::KeyboardModifiers modifiers = {}) {
    QCoreApplication::processEvents(); // for the layout
    d.click(view.visualRect(view.model()->index(row, 0)).center(), modifiers, view.viewport());
}

/// Whether what is drawn at a place is coloured, in about this hue.
bool showsHue(Driver& d, double x, double y, const QColor& colour) {
    d.move({2, 2}); // nothing is hovered
    d.settle();
    const QColor drawn = d.colourAt(d.at(x, y));
    const int apart = std::abs(drawn.hsvHue() - colour.hsvHue());
    return drawn.hsvSaturation() > 80 && std::min(apart, 360 - apart) < 22;
}

} // namespace

class RevisingTest : public QObject {
    Q_OBJECT

    Scratch folder_;
    const QString other_ = folder_.path("other.lariat");
    const QString oneOfEach_ = "Added:1 Removed:1 Moved:1 Reshaped:1 Changed:1";

private Q_SLOTS:
    void initTestCase() {
        isolateApplication();
        writeDocument(other_, {otherYard()});
    }

    void differencesAreColouredListedAndSelectable() {
        Driver d;
        auto& panel = *d.window.findChild<ComparePanel*>();
        const auto& legend = *panel.findChild<LegendList*>();
        auto& list = *panel.findChild<QTableView*>();
        QVERIFY(!panel.isVisible());
        d.answerWith(other_);
        d.run("compare");
        LARIAT_TRY_COMPARE(rowsOf(legend), oneOfEach_);
        QVERIFY(showsHue(d, 0, 2.5, colourOf(Fate::Added)) && showsHue(d, 3, 2.5, colourOf(Fate::Removed)));
        QVERIFY(showsHue(d, -3, 0, colourOf(Fate::Moved)) && showsHue(d, 0, 0, colourOf(Fate::Reshaped)));
        QVERIFY(showsHue(d, 3, 0, colourOf(Fate::Changed)));
        QCOMPARE(d.names(d.editor.highlights().appearance().ghosted), "Buried Wire");
        QCOMPARE(d.editor.history().size(), 0U);
        d.answerWith(folder_.path("changes.csv"));
        panel.findChild<QPushButton*>()->click();
        d.finishJobs();
        QVERIFY2(folder_.get("changes.csv").contains("\r\nmoved,Yard/Row/Left,by 1.5 m\r\n"),
                 folder_.get("changes.csv"));
        QVERIFY2(d.recipe().startsWith("compare {name}-changes.csv "), qPrintable(d.recipe()));

        clickRow(d, legend, 0);
        clickRow(d, legend, 3, Qt::ShiftModifier);
        QCOMPARE(d.selected(), "Middle Top");
        clickRow(d, list, 2);
        QCOMPARE(d.selected(), "Left");
        QVERIFY(showsHue(d, -3, -1.5, colourOf(Fate::Moved))); // where it was
        d.click(d.at(3, 0));
        QVERIFY(panel.findChild<QPlainTextEdit*>()->toPlainText().contains("Fire: R90 → (none)"));
        clickRow(d, list, 1);
        QCOMPARE(d.selected(), "");
        d.key(Qt::Key_Return);
        QCOMPARE_LT(glm::distance(d.editor.viewState().camera().target, Vec3(3, 2.5, 0)), 1e-6);

        d.click(legend.visualRect(legend.model()->index(4, 0)).topLeft() + QPoint(14, 10), {}, legend.viewport());
        QCOMPARE(d.names(d.editor.highlights().appearance().ghosted), "Buried Right Wire");
        QCOMPARE(d.selected(), "");

        panel.parentWidget()->close();
        LARIAT_TRY_VERIFY(d.editor.highlights().appearance().paints.empty() &&
                          d.editor.highlights().appearance().phantoms.empty());
    }

    void aComparisonFollowsEditsAndTurnsRound() {
        Driver d;
        auto& panel = *d.window.findChild<ComparePanel*>();
        const auto& legend = *panel.findChild<LegendList*>();
        d.answerWith(other_);
        d.run("compare");
        d.editor.perform(op::Move{{0, -1.5, 0}}, NodeSet{d.id("Left")});
        d.editor.perform(op::Delete(), NodeSet{d.id("Wire")});
        LARIAT_TRY_COMPARE(rowsOf(legend), "Added:1 Removed:2 Reshaped:1 Changed:1");
        panel.findChild<QComboBox*>()->setCurrentIndex(1);
        LARIAT_TRY_COMPARE(rowsOf(legend), "Added:2 Removed:1 Reshaped:1 Changed:1");
        QVERIFY(showsHue(d, 0, 2.5, colourOf(Fate::Removed)) && showsHue(d, 3, 2.5, colourOf(Fate::Added)));
        clickRow(d, legend, 1);
        QCOMPARE(d.selected(), "Top");
        d.editor.replace(Document());
        QVERIFY(!panel.isVisible() && !panel.comparer().findings());
    }

    void aFileThatCannotBeReadChangesNothing_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("compare") << "compare";
        QTest::newRow("replace") << "replace";
    }
    void aFileThatCannotBeReadChangesNothing() {
        QFETCH(QString, command);
        Driver d;
        d.answerWith(folder_.put("cut.lariat", folder_.get("other.lariat").left(100)));
        d.run(command);
        const QString told = d.told();
        QVERIFY2(told.contains("cut.lariat") && told.contains("cut short"), qPrintable(told));
        QVERIFY(d.editor.history().size() == 0 && !d.window.findChild<ComparePanel*>()->isVisible());
    }

    void replacingIsOneStepThatKeepsTheWork() {
        Driver d;
        d.editor.perform(op::Move{{0, 0, -7}}, NodeSet{d.id("Yard")});
        d.editor.perform(op::Hide(), NodeSet{d.id("Left")});
        d.editor.perform(op::Lock(), NodeSet{d.id("Wire")});
        d.editor.perform(op::KeepSet{"Mine"}, NodeSet{d.id("Middle"), d.id("Top")});
        const std::size_t steps = d.editor.history().done();
        d.answerWith(other_);
        d.run("replace");
        const Scene& scene = d.editor.scene();
        QCOMPARE(d.editor.history().done(), steps + 1);
        QCOMPARE(d.names(scene.shown()), "Buried Middle Right Shed Wire");
        QCOMPARE(d.names(scene.nodes() - scene.selectable()), "Left Wire");
        QCOMPARE(d.names(scene.data().sets.at(0).nodes), "Middle");
        QVERIFY(scene.world(d.id("Left")).translation == Vec3(-3, -1.5, -7));

        const auto& banner = *d.window.findChild<Banner*>();
        QVERIFY2(banner.text().contains("1 added, 1 removed, 3 updated, 2 unchanged"), qPrintable(banner.text()));
        banner.findChild<QPushButton*>()->click();
        LARIAT_TRY_COMPARE(rowsOf(*d.window.findChild<ComparePanel*>()->findChild<LegendList*>()), oneOfEach_);
        d.run("undo");
        QCOMPARE(d.names(scene.data().sets.at(0).nodes), "Middle Top");
        QCOMPARE(d.id("Shed"), none);
    }

    void theLegendCountsAndSelects() {
        Driver d(classedYard());
        auto& panel = *d.window.findChild<ColourPanel*>();
        const auto& legend = *panel.findChild<LegendList*>();
        d.run("colours");
        LARIAT_TRY_COMPARE(rowsOf(legend), "IfcDoor:2 IfcWall:1 No value:3");
        const auto dot = [&](int row) {
            return legend.topLevelItem(row)->icon(0).pixmap(32).toImage().pixelColor(16, 16);
        };
        QVERIFY(showsHue(d, -3, 0, dot(0)) && showsHue(d, 3, 0, dot(0)) && showsHue(d, 0, 2.5, dot(1)));
        QCOMPARE(d.editor.history().size(), 0U);
        clickRow(d, legend, 0);
        QCOMPARE(d.selected(), "Left Right");
        d.run("hide");
        LARIAT_TRY_COMPARE(rowsOf(legend), "IfcWall:1 No value:3");
        QVERIFY(d.recipe().startsWith("select class == IfcDoor\nhide\n"));

        auto* field = panel.findChild<QLineEdit*>();
        field->setText("clas");
        QTest::keyClick(field, Qt::Key_Return);
        LARIAT_TRY_VERIFY(panel.findChild<QLabel*>("complaint")->text().contains("The nearest: class"));
        QVERIFY(d.editor.highlights().appearance().paints.empty());
        field->setText("size");
        QTest::keyClick(field, Qt::Key_Return);
        LARIAT_TRY_COMPARE(rowsOf(legend), "0.5 m:1 1 m:2 6 m:1");
        panel.parentWidget()->close();
        QVERIFY(d.editor.highlights().appearance().paints.empty());
    }

    void theColoursBecomeTheMaterials() {
        Driver d(classedYard());
        auto& panel = *d.window.findChild<ColourPanel*>();
        d.run("colours");
        LARIAT_TRY_VERIFY(!d.editor.highlights().appearance().paints.empty());
        d.settle();
        const QColor looked = d.colourAt(d.at(-3, 0));
        panel.findChild<QPushButton*>()->click();
        d.settle();
        QVERIFY(!panel.isVisible() && d.editor.highlights().appearance().paints.empty());
        const QColor real = d.colourAt(d.at(-3, 0));
        QCOMPARE_LE(std::abs(real.red() - looked.red()) + std::abs(real.green() - looked.green()) +
                        std::abs(real.blue() - looked.blue()),
                    6);
        QCOMPARE(d.editor.scene().material(d.editor.scene().mesh(d.id("Left")).materials.at(0)).name, "IfcDoor");
        QVERIFY(d.recipe().startsWith("colour-all-by class\n"));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::RevisingTest)
#include "revising_test.moc"
