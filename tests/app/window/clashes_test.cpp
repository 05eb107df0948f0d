#include "tests/app/window/driver.h"

#include "app/features/clashes/clash_panel.h"
#include "app/features/clashes/tests_panel.h"
#include "app/features/clashes/topics_panel.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/site.h"

namespace lariat::test {
namespace {

/// A "Duct" through two beams, which stand on a "Slab". It is less deep in the second.
SceneData site() {
    SceneData scene;
    addObject(scene, "Slab", boxMesh({8, 1, 3}), Affine::translate({0, -2.5, 0}));
    addObject(scene, "BeamA", boxMesh({1, 4, 1}), Affine::translate({-2, 0, 0}));
    addObject(scene, "=BeamB", boxMesh({1, 4, 1}), Affine::translate({2, 0, 0}));
    addObject(scene, "Duct", boxMesh({4.6, 0.5, 0.5}), Affine::translate({-0.7, 1, 0}));
    return scene;
}

/// Works the two panels.
struct Clashes {
    explicit Clashes(Driver& driver) : d(driver) { d.key(Qt::Key_K, Qt::ShiftModifier); }

    void find(const QString& between = {}, const QString& with = {}, const QString& length = {}) {
        tests.findChild<QLineEdit*>("between")->setText(between);
        tests.findChild<QLineEdit*>("and")->setText(with);
        tests.findChild<QLineEdit*>("length")->setText(length);
        QTest::keyClick(tests.findChild<QLineEdit*>("length"), Qt::Key_Return);
        wait();
    }
    void wait() const {
        d.finishJobs();
        await([this] { return !panel.isBusy(); });
    }
    /// The cells of each row, with commas between the rows.
    [[nodiscard]] QString listed(const std::vector<int>& columns = {ClashRows::Element, ClashRows::With}) const {
        wait();
        QStringList lines;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStringList cells;
            std::ranges::for_each(columns, [&](int column) { cells << model.index(row, column).data().toString(); });
            lines << cells.join(' ').simplified();
        }
        return lines.join(", ");
    }
    void clickRow(int row) {
        d.click(rows.visualRect(model.index(row, 0)).center(), {}, rows.viewport());
        wait();
    }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        d.key(key, modifiers);
        wait();
    }
    /// Presses a key that asks for a text.
    void note(Qt::Key which, const QString& text) {
        d.answerWith([=](QDialog& dialog) { dialog.findChild<QLineEdit*>()->setText(text); });
        key(which);
    }
    void choose(const char* box, const QString& text) { panel.findChild<QComboBox*>(box)->setCurrentText(text); }
    [[nodiscard]] Appearance look() const { return d.editor.highlights().appearance(); }

    Driver& d;
    ClashTestsPanel& tests = d.panel<ClashTestsPanel>();
    ClashPanel& panel = d.panel<ClashPanel>();
    QTableView& rows = *panel.findChild<QTableView*>("clashRows");
    const QAbstractItemModel& model = *rows.model();
};

} // namespace

class ClashesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aTestListsItsClashesByDepth() {
        Driver d(site());
        Clashes clashes(d);
        clashes.find();
        QCOMPARE(clashes.listed({0, 1, 2, 3}), "BeamA Duct 750 mm New, =BeamB Duct 100 mm New");
        clashes.rows.sortByColumn(ClashRows::Depth, Qt::AscendingOrder);
        QCOMPARE(clashes.listed(), "=BeamB Duct, BeamA Duct");
        clashes.choose("grouping", "By element");
        QCOMPARE(clashes.listed(), "▸ Duct 2 clashes");
        clashes.clickRow(0);
        clashes.key(Qt::Key_Right);
        QCOMPARE(clashes.listed(), "▾ Duct 2 clashes, =BeamB Duct, BeamA Duct");
        clashes.choose("grouping", "My groups");
        clashes.find("name = Duct", "name = *Beam*", "200 mm");
        QCOMPARE(clashes.listed({0, 1, 3}), "=BeamB Duct Untested, Duct BeamA Active");
        d.run("undo");
        d.run("undo");
        QCOMPARE(clashes.listed(), "");
        clashes.tests.findChild<QComboBox*>()->setCurrentIndex(1);
        clashes.find("name = Slab", "all", "0");
        QCOMPARE(clashes.listed(), "Slab BeamA, Slab =BeamB");
    }

    void aMistakeMakesNoTest() {
        Driver d(site());
        Clashes clashes(d);
        QString said;
        connect(&d.editor, &Editor::message, this, [&](const Message& message) { said = message.text; });
        for (const auto& [query, length, complaint] :
             {std::tuple("name =", "1mm", "olumn"), {"", "-1", "length"}, {"nmae = Duct", "1mm", "name"}}) {
            clashes.find(query, {}, length);
            QVERIFY(d.editor.scene().data().review.tests.empty());
            QVERIFY2((clashes.tests.findChild<QLabel*>("complaint")->text() + said).contains(complaint), query);
        }
        clashes.find("name = Pipe");
        QVERIFY2(said.contains("Nothing matches"), qPrintable(said));
    }

    void aRowShowsItsPairUntilTheClashIsMended() {
        Driver d(site());
        Clashes clashes(d);
        clashes.find();
        clashes.clickRow(1);
        QCOMPARE(d.names(clashes.look().ghosted), "BeamA Slab");
        QCOMPARE(clashes.look().marks.size(), 1U);
        const Vec3 place = clashes.look().marks.front();
        QVERIFY(Box::around({1.55, 1, 0}, {0.0501, 0.2501, 0.2501}).contains(place));
        QCOMPARE_LE(glm::distance(d.editor.viewState().camera().target, place), 1e-6);
        const double before = d.editor.viewState().camera().distance();
        QCOMPARE_LT(d.editor.viewState().camera().eye.x, place.x); // the side on which the duct goes in
        clashes.key(Qt::Key_Z);
        QCOMPARE_LT(d.editor.viewState().camera().distance(), before * 0.6);
        clashes.key(Qt::Key_Up);
        QCOMPARE(d.names(clashes.look().ghosted), "=BeamB Slab");
        clashes.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "BeamA Duct");
        d.viewport.setFocus();
        clashes.key(Qt::Key_Escape);
        QVERIFY(clashes.look().ghosted.empty() && !d.editor.selection().empty());

        clashes.clickRow(0);
        d.editor.select({d.id("=BeamB")}, Combine::Replace, "Select");
        d.run("delete");
        QCOMPARE(clashes.listed({0, 1, 3}), "BeamA Duct New, =BeamB Duct Untested");
        QCOMPARE(d.names(clashes.look().ghosted), "Slab");
        clashes.choose("statuses", "Untested"); // it was a model by itself
        QCOMPARE(clashes.listed(), "=BeamB Duct");
        d.run("undo");
        QCOMPARE(clashes.listed(), "");
    }

    void whatLiesInItsPartnerCanBeSeenAndClicked() {
        SceneData scene;
        addObject(scene, "Tank", boxMesh(Vec3(2.0)));
        addObject(scene, "Float", boxMesh(Vec3(1.0)));
        Driver d(scene);
        Clashes clashes(d);
        clashes.find();
        clashes.clickRow(0);
        QCOMPARE(d.names(clashes.look().ghosted), "Tank");
        d.click(d.at(0, 0));
        QCOMPARE(d.selected(), "Float");
    }

    void eachNoteIsAKeyAndAStep() {
        using enum ClashRows::Column;
        Driver d(site());
        Clashes clashes(d);
        clashes.find();
        clashes.choose("statuses", "All");
        clashes.clickRow(0);
        clashes.key(Qt::Key_A);
        clashes.note(Qt::Key_T, "Ann"); // of the next row
        clashes.key(Qt::Key_A, Qt::ControlModifier);
        clashes.note(Qt::Key_C, "<b>Soon");
        QCOMPARE(clashes.listed({Status, Assignee, LastComment}).remove(QChar(0x2060)),
                 "Approved <b>Soon, New Ann <b>Soon");
        QVERIFY(d.editor.selection().empty());
        clashes.note(Qt::Key_G, "Riser");
        QCOMPARE(clashes.listed(), "▸ Riser 2 clashes");
        QCOMPARE(d.recipe().count("\ntriage "), 4);
        for (int i = 0; i < 4; ++i) {
            d.run("undo");
        }
        QCOMPARE(clashes.listed({Status, Assignee, LastComment}), "New, New");
    }

    void aMarqueePicksClashes() {
        Driver d(site());
        Clashes clashes(d);
        clashes.find();
        clashes.rows.setFocus();
        clashes.key(Qt::Key_P);
        d.drag({d.at(0.5, 2), d.at(1, 1), d.at(3, 0)});
        QCOMPARE(clashes.listed(), "=BeamB Duct");
        QVERIFY(d.editor.selection().empty());
        const Scratch folder;
        d.answerWith(folder.path("picked.csv"));
        d.run("write-clashes");
        d.finishJobs();
        QVERIFY(folder.get("picked.csv").contains("BeamB") && !folder.get("picked.csv").contains("BeamA"));
        clashes.rows.setFocus();
        clashes.key(Qt::Key_A);
        clashes.key(Qt::Key_Escape);
        QCOMPARE(clashes.listed(), "BeamA Duct");
    }

    void fromTwoModelsToNextWeek() {
        const Scratch folder;
        Driver d;
        d.window.imports().open({folder.put("walls.ifc", ifcCubes("A@0,0,0 B@3,0,0").text()),
                                 folder.put("ducts.ifc", ifcCubes("p@0.8,0.3,0.4 q@5,0.3,0.4").text())});
        d.finishJobs();
        Clashes clashes(d);
        clashes.tests.findChild<QPushButton*>("byModel")->click();
        clashes.wait();
        const ClashMatrix& matrix = d.panel<ClashMatrix>();
        QVERIFY(matrix.isVisible());
        QCOMPARE(matrix.findItems("1", Qt::MatchExactly).size(), 2);
        for (const auto& [command, file] :
             {std::pair("write-bcf", "a.bcf"), {"write-report", "a.html"}, {"write-clashes", "a.csv"}}) {
            d.answerWith(folder.path(file));
            d.run(command);
            d.finishJobs();
            QVERIFY2(!folder.get(file).isEmpty(), file);
        }
        QVERIFY(folder.get("a.csv").contains(",A,") && folder.get("a.html").contains("A × p"));

        folder.put("ducts.ifc", ifcCubes("p@1.5,0.3,0.4 q@3.9,0.3,0.4").text());
        d.editor.take(Step::parse(u"reload"));
        clashes.choose("statuses", "All");
        QCOMPARE(clashes.listed({0, 1, 3}), "A p Resolved, B q New");

        Driver architect;
        architect.window.imports().open({folder.path("a.bcf"), folder.path("walls.ifc")});
        architect.finishJobs();
        const TopicsPanel& panel = architect.panel<TopicsPanel>();
        auto* topics = panel.findChild<QListWidget*>("topics");
        LARIAT_TRY_VERIFY(topics->isVisible());
        topics->setCurrentRow(0);
        LARIAT_TRY_VERIFY(panel.findChild<QLabel*>("remarks")->text().contains("1 of 2"));
        QCOMPARE(architect.names(architect.editor.highlights().appearance().paints.at(0).objects), "A");
    }

    void aDragLightsUpWhatItRunsInto() {
        Driver d;
        const auto struck = [&] { return d.names(d.editor.highlights().struck()); };
        d.click(d.at(-3, 0));
        d.key(Qt::Key_W);
        d.key(Qt::Key_X, Qt::ShiftModifier);
        d.press(d.at(-3, 0));
        d.move(d.at(-0.5, 0.2));
        LARIAT_TRY_COMPARE(struck(), "Middle");
        d.move(d.at(2.6, 0.2));
        LARIAT_TRY_COMPARE(struck(), "Right");
        d.move(d.at(1.5, 0));
        LARIAT_TRY_COMPARE(struck(), "");
        d.move(d.at(0, 2.3));
        LARIAT_TRY_COMPARE(struck(), "Top");
        d.key(Qt::Key_X, Qt::ShiftModifier);
        QCOMPARE(struck(), "");
        d.key(Qt::Key_X, Qt::ShiftModifier);
        LARIAT_TRY_COMPARE(struck(), "Top");
        d.release(d.at(0, 2.3));
        QCOMPARE(struck(), "");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::ClashesTest)
#include "clashes_test.moc"
