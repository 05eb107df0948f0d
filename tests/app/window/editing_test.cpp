#include "app/features/find/find_panel.h"
#include "app/features/history/history_panel.h"
#include "app/features/inspector/inspector.h"
#include "app/features/sets/sets_panel.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/measure.h"
#include "tests/app/window/driver.h"
#include "tests/support/shapes.h"

#include <QListView>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSemaphore>
#include <QSlider>

namespace lariat::test {
namespace {

bool near(const Vec3& a, const Vec3& b, double slack = 0.04) {
    return glm::distance(a, b) <= slack;
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void moveGizmo_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("axis");
        QTest::addColumn<QPointF>("expected");
        QTest::newRow("x") << int{Handle::Axis} << 0 << QPointF(1, 0);
        QTest::newRow("y") << int{Handle::Axis} << 1 << QPointF(0, -2);
        QTest::newRow("plane") << int{Handle::Plane} << 2 << QPointF(1, -2);
        QTest::newRow("free") << int{Handle::Centre} << 0 << QPointF(1, -2);
    }
    void moveGizmo() {
        QFETCH(int, kind);
        QFETCH(int, axis);
        QFETCH(QPointF, expected);
        Driver d;
        d.click(d.at(0, 0));
        d.key(Qt::Key_W);
        const QPoint grip = d.gripOf(static_cast<Handle::Kind>(kind), axis);
        d.drag({grip, grip + d.at(1, -2) - d.at(0, 0)});
        QVERIFY(near(d.editor.scene().world(d.id("Middle")).translation, {expected.x(), expected.y(), 0}));
        d.key(Qt::Key_Q);
        d.key(Qt::Key_Escape);
        d.click(d.at(expected.x(), expected.y()));
        QCOMPARE(d.selected(), "Middle");
    }

    void aDragIsShownThenRolledBack() {
        Driver d;
        d.click(d.at(0, 0));
        d.key(Qt::Key_W);
        d.settle();
        const QColor selected = d.colourAt(d.at(-0.2, -0.2));
        const QPoint grip = d.gripOf(Handle::Axis, 0);
        d.press(grip);
        d.move(grip + d.at(1.52, 0) - d.at(0, 0), Qt::ControlModifier);
        QCOMPARE(d.viewport.label(), "X 1.5 m");
        QVERIFY(std::abs(d.colourAt(d.at(1.3, -0.2)).red() - selected.red()) < 20);
        QVERIFY(d.colourAt(d.at(-0.4, -0.4)).red() < selected.red() - 60);
        d.key(Qt::Key_Escape);
        d.release(grip);
        QVERIFY(d.editor.scene().world(d.id("Middle")) == Affine());
        QCOMPARE(d.editor.history().done(), 1U);
    }

    void aLargeStepIsAJobThatCanBeCancelled() {
        Driver d;
        d.editor.setLargeStep(1);
        const auto place = [&] { return d.editor.scene().world(d.id("Middle")).translation; };
        d.click(d.at(0, 0));
        d.key(Qt::Key_W);
        bool jumpedBack = false;
        connect(&d.editor.highlights(), &Highlights::motionChanged,
                [&] { jumpedBack |= !d.editor.highlights().motion() && place().x == 0; });
        const QPoint grip = d.gripOf(Handle::Axis, 0);
        d.drag({grip, grip + d.at(1, 0) - d.at(0, 0)});
        QVERIFY(!jumpedBack && !d.editor.highlights().motion() && near(place(), {1, 0, 0}));

        d.editor.undo();
        QVERIFY(d.editor.jobs().busy() && near(place(), {1, 0, 0}));
        d.editor.redo();
        d.editor.undo();
        d.finishJobs();
        QVERIFY(near(place(), {0, 0, 0}, 0));

        QSemaphore cancelled;
        d.editor.performLong("Deleting", [&](const SceneIndex& index, const NodeSet& selection, Progress&) {
            cancelled.acquire();
            return removeNodes(index.scene(), selection);
        });
        d.editor.jobs().cancel();
        cancelled.release();
        d.finishJobs();
        QCOMPARE(d.selected(), "Middle");
        QCOMPARE(d.editor.history().size(), 2U);
    }

    void materialsAreEditedAndAssigned() {
        Driver d;
        const auto materialOf = [&](const char* name) { return d.editor.scene().mesh(d.id(name)).materials.front(); };
        d.click(d.at(-3, 0));
        d.type("opacity", "0.25");
        QVERIFY(d.editor.scene().material(materialOf("Left")).isGlass());

        d.window.findChild<QPushButton*>("assign")->click();
        d.window.findChild<MaterialEditor*>()->findChild<QMenu*>()->actions().at(2 + materialOf("Top"))->trigger();
        QCOMPARE(materialOf("Left"), materialOf("Top"));
        d.settle();
        const QColor edited = d.colourAt(d.at(-3, 0));
        d.run("select-none");
        d.settle();
        QCOMPARE(edited, d.colourAt(d.at(-3, 0))); // the tint did not hide it
    }

    void aFreshDuplicateLooksSelected() {
        Driver d;
        d.click(d.at(3, 0));
        d.settle();
        const QColor selected = d.colourAt(d.at(3, 0));
        d.run("duplicate");
        d.settle();
        QCOMPARE(d.colourAt(d.at(3, 0)), selected);
    }

    void typedChangesKeepTheArrangement_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QStringList>("typed");
        QTest::addColumn<QPointF>("right");
        QTest::newRow("move") << "move-by" << QStringList{"1", "-500 mm", "0"} << QPointF(4, -0.5);
        QTest::newRow("rotate") << "rotate-by" << QStringList{"0", "0", "90"} << QPointF(1.5, 1.5);
        QTest::newRow("mirror") << "scale-by" << QStringList{"-2", "1", "1"} << QPointF(-1.5, 0);
    }
    void typedChangesKeepTheArrangement() {
        QFETCH(QString, command);
        QFETCH(QStringList, typed);
        QFETCH(QPointF, right);
        Driver d;
        d.editor.select({d.id("Middle"), d.id("Right")}, Combine::Replace, {});
        d.answerWith([&](QDialog& dialog) {
            for (int axis = 0; axis < 3; ++axis) {
                dialog.findChildren<QLineEdit*>().at(axis)->setText(typed.at(axis));
            }
        });
        d.run(command);
        QVERIFY(near(d.editor.scene().world(d.id("Right")).translation, {right.x(), right.y(), 0}, 1e-9));
    }

    void rotateAndScale_data() {
        QTest::addColumn<bool>("ownOrigins");
        QTest::newRow("about the centre") << false;
        QTest::newRow("about each origin") << true;
    }
    void rotateAndScale() {
        QFETCH(bool, ownOrigins);
        Driver d;
        const Scene& scene = d.editor.scene();
        const NodeId right = d.id("Right");
        d.editor.select({d.id("Left"), right}, Combine::Replace, {});
        d.editor.set(&Settings::ownOrigins, ownOrigins);
        d.run("snap");
        d.key(Qt::Key_E);
        const QPoint centre = d.at(ownOrigins ? -3 : 0, 0);
        const QPoint arm = d.gripOf(Handle::Ring, 2) - centre;
        d.drag({centre + arm, centre + QPoint(arm.y(), -arm.x())});
        QVERIFY(near(fieldsOf(scene, right)[Field::Rotation], {0, 0, 90}, 1e-9));
        QVERIFY(near(scene.world(right).translation, ownOrigins ? Vec3(3, 0, 0) : Vec3(0, 3, 0), 1e-9));

        d.key(Qt::Key_R);
        d.run("local-axes");
        const QPoint tip = d.gripOf(Handle::Axis, 0);
        d.drag({tip, tip + (tip - centre)});
        QVERIFY(near(tightBounds(scene, {right}).size(), {1, 2, 1}, 1e-9)); // its own x is the world's y by now
        d.drag({centre, centre + QPoint(100, 0)});
        QVERIFY(near(fieldsOf(scene, right)[Field::Scale], {4, 2, 2}, 1e-9));
    }

    void theInspectorEditsManyAtOnce() {
        Driver d;
        d.editor.select({d.id("Left"), d.id("Right")}, Combine::Replace, {});
        QCOMPARE(d.window.findChild<QLineEdit*>("field-0-0")->placeholderText(), "mixed");
        QCOMPARE(d.window.findChild<QLineEdit*>("field-0-1")->text(), "0");
        d.type("field-0-1", "1,5");
        d.type("field-0-2", "250 mm");
        d.type("field-2-0", "nonsense");
        QVERIFY(d.editor.scene().local(d.id("Left")) == Affine::translate({-3, 1.5, 0.25}));
        QVERIFY(d.editor.scene().local(d.id("Right")) == Affine::translate({3, 1.5, 0.25}));
        QCOMPARE(d.editor.history().done(), 3U);

        d.key(Qt::Key_Z, Qt::ControlModifier); // from within the field
        QCOMPARE(d.editor.history().done(), 2U);
        auto* history = d.window.findChild<HistoryPanel*>()->findChild<QListView*>();
        d.click(history->visualRect(history->model()->index(1, 0)).center(), {}, history->viewport());
        QVERIFY(d.editor.scene().local(d.id("Left")) == Affine::translate({-3, 0, 0}));
    }

    void anEditThatArrivesLateLeavesWhatIsBeingTyped() {
        Driver d;
        d.click(d.at(0, 0));
        auto* field = d.window.findChild<QLineEdit*>("field-3-1");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "12");
        d.editor.perform(op::SetField{{Field::WorldPosition, 0}, 1});
        QTest::keyClicks(field, "5");
        d.key(Qt::Key_Return);
        QVERIFY(near(d.editor.scene().world(d.id("Middle")).translation, {1, 125, 0}, 0));
    }

    void rowsAreDraggedIntoGroupsAndRenamed() {
        Driver d;
        d.drag({d.cell("Top"), d.cell("Buried"), d.cell("Row")}, {}, Qt::LeftButton, d.rows());
        QCOMPARE(d.editor.scene().parent(d.id("Top")), d.id("Row"));
        QVERIFY(near(d.editor.scene().world(d.id("Top")).translation, {0, 2.5, 0}, 0));
        d.drag({d.cell("Row"), d.cell("Right")}, {}, Qt::LeftButton, d.rows()); // into itself
        QCOMPARE(d.editor.scene().parent(d.id("Row")), d.id("Yard"));
        d.key(Qt::Key_F2);
        QTest::keyClicks(QApplication::focusWidget(), "<b>Shelf");
        d.key(Qt::Key_Return);
        LARIAT_TRY_VERIFY(d.id("<b>Shelf") != none);
        QVERIFY(!Qt::mightBeRichText(d.editor.nameOf(d.id("<b>Shelf"))));
    }

    void theClipboardReachesAnotherWindow() {
        Driver first;
        first.drag({first.at(-4, 1), first.at(-2, -1)});
        first.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(first.id("Left"), none);
        Driver second{SceneData()};
        second.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(second.selected(), "Left");
        QVERIFY(near(tightBounds(second.editor.scene(), second.editor.selection()).centre(), {-3, 0, 0}, 0));
    }

    void theSectionBoxIsDraggedAndCuts() {
        Driver d;
        d.key(Qt::Key_S);
        const QPoint knob = d.gripOf(Handle::Side, 1);
        d.drag({knob, knob - (d.at(2, 0) - d.at(0, 0))});
        QVERIFY(d.editor.viewState().section()->box.max.x < 2);
        d.settle();
        QVERIFY(d.colourAt(d.at(3, 0.3)).red() < 90);
        d.click(d.at(3, 0.3));
        QCOMPARE(d.selected(), "");
        d.key(Qt::Key_I);
        QCOMPARE(d.selected(), "Buried Left Middle Top Wire");
    }

    void findPreviewsThenSelects() {
        SceneData scene = yard();
        addObject(scene, "Kernel", boxMesh(Vec3(0.2)), Affine::translate({3, 0, 0}));
        Driver d(scene);
        d.run("find-size");
        auto* slider = d.panel<FindPanel>().findChildren<QSlider*>().front();
        for (QSlider* each : d.panel<FindPanel>().findChildren<QSlider*>()) {
            slider = each->isVisible() ? each : slider;
        }
        slider->setValue(slider->maximum() / 3);
        QCOMPARE(d.previewed(), "Buried Kernel");
        QCOMPARE(d.selected(), "");
        d.run("show-inspector");
        LARIAT_TRY_VERIFY(!d.editor.highlights().preview());
        d.run("find-buried");
        QCOMPARE(d.previewed(), "Kernel");
        const auto* button = d.panel<FindPanel>().findChild<QPushButton*>();
        d.click(button->rect().center(), {}, button);
        QCOMPARE(d.selected(), "Kernel");

        d.click(d.at(-3, 0));
        d.key(Qt::Key_S, Qt::ShiftModifier);
        QCOMPARE(d.selected(), "Left Middle Right Top");
        d.run("show-sets");
        QTest::keyClicks(QApplication::focusWidget(), "Cubes");
        d.key(Qt::Key_Return);
        d.run("select-none");
        const auto* sets = d.window.findChild<SetsPanel*>()->findChild<QListWidget*>();
        d.click(sets->visualItemRect(sets->item(0)).center(), {}, sets->viewport());
        QCOMPARE(d.selected(), "Left Middle Right Top");
    }

    void meshOperationsAreOneStepAndReport() {
        Driver d;
        d.click(d.cell("Row"), {}, d.rows());
        d.run("merge-all");
        QCOMPARE(d.selected(), "Row");
        QVERIFY(d.told().contains(QStringLiteral("objects 6 → 4")));
        d.run("split-loose");
        QCOMPARE(d.selected(), "Row 1 Row 2 Row 3");
        d.run("undo");
        d.run("undo");
        QCOMPARE(d.selected(), "Left Middle Right");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::EditingTest)
#include "editing_test.moc"
