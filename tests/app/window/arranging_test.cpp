// Putting things in their places, with the mouse.
#include "app/features/messages/banner.h"
#include "app/features/messages/message_log.h"
#include "app/features/sets/sets_panel.h"
#include "core/math/decompose.h"
#include "core/mesh/vertices.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "tests/app/window/driver.h"
#include "tests/support/nearness.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTreeWidget>

namespace lariat::test {
namespace {

Box boxOf(const Driver& d, const std::string& name) {
    return boundsOfNode(d.editor.scene(), d.id(name));
}

/// Types into the dialog's fields in their order, and waits for its forecast. An empty text leaves a field alone.
void fill(QDialog& dialog, const QStringList& texts, const QString& forecast) {
    const QList<QLineEdit*> fields = dialog.findChildren<QLineEdit*>();
    for (qsizetype i = 0; i < texts.size(); ++i) {
        fields.at(i)->setText(texts[i].isEmpty() ? fields.at(i)->text() : texts[i]);
    }
    QVERIFY2(forecastOf(dialog).contains(forecast), qPrintable(forecastOf(dialog)));
}

} // namespace

class ArrangingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aPointIsBroughtToAPoint() {
        Driver d;
        d.click(d.at(-3, 0));
        d.key(Qt::Key_V, Qt::ShiftModifier);
        d.click(d.at(3, 0)); // not on the selection, so it is no start
        d.click(d.at(-2.5, -0.5, 0.5) + QPoint(-3, -2));
        d.move(d.at(-0.5, 3, 0.5) + QPoint(2, 3));
        QCOMPARE(d.viewport.label(), "Vertex: Top");
        QVERIFY(isAt(d.editor.highlights().motion()->change(0).translation, {2, 3.5, 0}));
        d.key(Qt::Key_Escape);
        QVERIFY(!d.editor.highlights().motion() && d.editor.settings().places());

        d.click(d.at(-2.5, -0.5, 0.5));
        d.click(d.at(-0.5, 3, 0.5) + QPoint(2, 3));
        QVERIFY(isAt(boxOf(d, "Left").centre(), {-1, 3.5, 0}));
        QVERIFY(d.recipe().endsWith("move 2,3.5,0\n"));
        QVERIFY(!d.editor.settings().places() && !d.editor.highlights().motion());
    }

    void aFaceIsLaidOnAFace() {
        SceneData scene = yard();
        const Mat3 slope = rotationFromEuler({-30, 20, 0});
        addObject(scene, "Ramp", boxMesh({2, 2, 0.2}), {slope, {5, 3, 0}});
        Driver d(scene, {1280, 700}); // wide enough to show the ramp
        d.click(d.at(0, 0));
        d.key(Qt::Key_O, Qt::ShiftModifier);
        d.click(d.at(0.2, 0.1, 0.5));
        d.click(d.at(5.1, 3.2));
        const Affine& world = d.editor.scene().world(d.id("Middle"));
        QVERIFY(isAt(world.linear[2], -slope[2]));
        QVERIFY(std::abs(glm::dot(world.translation - Vec3(5, 3, 0), slope[2]) - 0.6) < 1e-6);
        d.run("undo");
        QVERIFY(d.editor.scene().world(d.id("Middle")) == Affine());
    }

    void shiftSnapsTheGizmoToGeometry() {
        Driver d;
        d.click(d.at(-3, 0));
        d.key(Qt::Key_W);
        const QPoint grip = d.gripOf(Handle::Axis, 1);
        d.press(grip);
        d.move(grip - QPoint(0, 20));
        d.move(d.at(0.5, 3, 0.5) + QPoint(-2, 2), Qt::ShiftModifier);
        d.release(d.at(0.5, 3, 0.5) + QPoint(-2, 2), Qt::ShiftModifier);
        QVERIFY(isAt(boxOf(d, "Left").centre(), {-3, 3, 0}));
    }

    void dropsAlignsAndDistributes() {
        Driver d;
        d.click(d.at(0, 2.5));
        d.key(Qt::Key_G);
        QVERIFY(isAt(boxOf(d, "Top").centre(), {0, 1, 0}));
        d.key(Qt::Key_G);
        QVERIFY(d.told().contains("Middle"));
        d.click(d.at(3, 0), Qt::ShiftModifier);
        d.run("align-y-2");
        QVERIFY(isAt(boxOf(d, "Right").centre(), {3, 1, 0}));
    }

    void aPivotGoesIntoAHoleAndTheGizmoTurnsAboutIt() {
        SceneData scene;
        MeshData eye = pipeMesh(0.8, 0.5, 24, 1);
        transform(eye, Affine::translate({2, 1, 0}));
        const NodeId rod = scene.add(Node{"Rod"});
        addObject(scene, "Eye", eye, {}, rod);
        addObject(scene, "Shank", boxMesh({4, 0.4, 0.4}), Affine::translate({-0.8, 1, 0}), rod);
        Driver d(scene);
        const Vec3 centre(2, 1, boxOf(d, "Eye").max.z);
        d.click(d.cell("Rod"), {}, d.rows());
        d.key(Qt::Key_Y, Qt::ShiftModifier);
        d.move(d.at(2 + 0.8 * 0.6, 1 + 0.8 * 0.8, centre.z));
        d.click(d.at(2, 1, centre.z) + QPoint(2, 2));
        QVERIFY(isAt(d.editor.scene().world(rod).translation, centre, 1e-5));
        QVERIFY(isAt(d.viewport.pivots().points.at(0), centre, 1e-5));

        d.key(Qt::Key_E);
        const QPoint middle = d.at(2, 1, centre.z);
        const QPoint grip = d.gripOf(Handle::Ring, 2) - middle;
        d.drag({middle + grip, middle + QPoint(grip.y(), -grip.x())}, Qt::ControlModifier);
        QVERIFY(isAt(boxOf(d, "Shank").centre(), {2, -1.8, 0}, 1e-5));
    }

    void aPivotOutOfViewLeavesTheGizmoWithinReach() {
        SceneData scene;
        MeshData far = boxMesh(Vec3(1.0));
        transform(far, Affine::translate({-100, 0, 0}));
        addObject(scene, "Far", far, Affine::translate({100, 0, 0}));
        Driver d(scene);
        d.click(d.at(0, 0));
        d.key(Qt::Key_W);
        QVERIFY((d.gripOf(Handle::Centre, 0) - d.at(0, 0)).manhattanLength() <= 2);
    }

    void repeatsADuplicateWithItsMove() {
        Driver d;
        d.click(d.at(0, 2.5));
        d.key(Qt::Key_D, Qt::ControlModifier);
        d.type("field-3-0", "3/2");
        d.viewport.setFocus();
        d.key(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(isAt(tightBounds(d.editor.scene(), d.editor.selection()).centre(), {3, 2.5, 0}));
        d.run("undo");
        QCOMPARE(d.childrenOf("Yard"), "Row, Buried, Top, Wire, Top");
    }

    void makesNumberedCopiesAndRenamesThem() {
        Driver d;
        d.click(d.at(0, 2.5));
        d.answerWith([&](QDialog& dialog) {
            fill(dialog, {"1+2"}, "2 objects");
            QCOMPARE(d.editor.highlights().appearance().phantoms.at(0).objects.size(), 2U);
        });
        d.run("copies-in-row");
        QVERIFY(d.editor.highlights().appearance().phantoms.empty());
        QVERIFY(boxOf(d, "Top 2").min.x > boxOf(d, "Top 1").max.x && boxOf(d, "Top 3").min.x > boxOf(d, "Top 2").max.x);
        d.answerWith([](QDialog& dialog) { fill(dialog, {"Lamp ##", "9"}, "Top 3 → Lamp 11"); });
        d.run("rename-each");
        QCOMPARE(d.selected(), "Lamp 09 Lamp 10 Lamp 11");
        for (const char* command : {"copies-in-grid", "copies-in-circle"}) {
            d.answerWith([](QDialog&) {});
            d.run(command);
        }
        QCOMPARE(d.editor.selection().size(), 3U * 9 * 6);
    }

    void anExplodedViewCanBePickedFromAndApplied() {
        Driver d(yard(), {1280, 700});
        const std::uint64_t revision = d.editor.document().revision();
        d.click(d.cell("Row"), {}, d.rows());
        d.run("explode");
        LARIAT_TRY_VERIFY(d.editor.viewState().standIn());
        d.drag({d.at(5, 1), d.at(7, -1)});
        QCOMPARE(d.selected(), "Right");
        QVERIFY(!d.recipe().contains("--rect"));
        QCOMPARE(d.editor.document().revision(), revision);
        const QColor there = d.colourAt(d.at(-3, 0.1));
        d.key(Qt::Key_W);
        QVERIFY(!d.editor.viewState().standIn());
        QVERIFY(d.colourAt(d.at(-3, 0.1)) != there);

        d.click(d.cell("Row"), {}, d.rows());
        d.run("explode");
        for (int press = 0; press < 25; ++press) {
            d.key(Qt::Key_Left);
        }
        d.key(Qt::Key_Return);
        QVERIFY(isAt(boxOf(d, "Right").centre(), {4.5, 0, 0}));
        QVERIFY(!d.editor.viewState().standIn() && d.recipe().endsWith("explode 0.5\n"));
    }

    void noToolPointsAtAnExplodedViewThatHasGone_data() {
        QTest::addColumn<QString>("tool");
        for (const char* tool :
             {"pivot-point", "point-to-point", "face-on-face", "section-at-face", "measure-distance"}) {
            QTest::newRow(tool) << tool;
        }
    }
    void noToolPointsAtAnExplodedViewThatHasGone() {
        QFETCH(QString, tool);
        Driver d;
        d.run("select-all");
        d.run(tool);
        d.editor.viewState().setStandIn(std::make_shared<const SceneIndex>(Scene(yard())));
        d.move(d.at(3.2, 0.1, 0.5));
        d.editor.viewState().setStandIn({});
        d.move(d.at(-3.2, 0.1, 0.5));
        QCOMPARE(d.viewport.label(), "Face: Left");
    }

    void isolationHasItsOwnWayBack() {
        Driver d;
        d.click(d.at(3, 0));
        d.key(Qt::Key_H);
        QVERIFY(!d.window.commands()["end-isolation"]->isEnabled());
        d.click(d.at(-3, 0));
        d.key(Qt::Key_H, Qt::ShiftModifier);
        d.key(Qt::Key_I, Qt::AltModifier);
        QCOMPARE(d.names(d.editor.scene().shown()), "Buried Left Middle Top Wire");
    }

    void aSectionIsTypedTurnedPickedAndUndone() {
        Driver d;
        const auto section = [&] { return d.editor.viewState().section().value_or(Section()); };
        d.answerWith([&](QDialog& dialog) {
            fill(dialog, {"-2", "-2", "-1", "2", "200 cm", "1"}, "4 m × 4 m × 2 m");
            QVERIFY(d.editor.viewState().section() && !d.editor.document().section());
        });
        d.run("set-section");
        const Section typed(Box{{-2, -2, -1}, {2, 2, 1}});
        QVERIFY(section() == typed);

        const QPoint arm = d.gripOf(Handle::Hinge, 2) - d.at(0, 0);
        const QPointF swung = QTransform().rotate(-31).map(QPointF(arm));
        d.drag({d.at(0, 0) + arm, d.at(0, 0) + swung.toPoint()}, Qt::ControlModifier);
        QVERIFY(isAt(section().turn, {0, 0, 30}));
        d.move({5, 5}); // with Ctrl let go
        d.run("select-in-section");
        QVERIFY(d.selected().contains("Right"));
        d.run("hide");
        QVERIFY2(d.recipe().contains("--section-turn 0,0,30"), qPrintable(d.recipe()));
        d.run("undo");
        d.run("undo");
        d.run("undo");
        QVERIFY(section() == typed);

        d.run("section-at-face");
        d.click(d.at(0.2, 0.1, 0.5));
        QVERIFY(std::abs(section().box.max.z - 0.5) < 1e-3 && section().box.max.x > 3.5);
    }

    void aSavedViewComesBack() {
        Driver d;
        d.click(d.at(3, 0));
        d.key(Qt::Key_H);
        d.key(Qt::Key_S);
        const Camera camera = d.editor.viewState().camera();
        d.run("views");
        QTest::keyClicks(QApplication::focusWidget(), "Front");
        d.key(Qt::Key_Return);
        for (const char* command : {"section", "show-all", "view-top"}) {
            d.run(command);
        }
        auto* list = d.window.findChild<QWidget*>("views", Qt::FindDirectChildrenOnly)->findChild<QListWidget*>();
        d.click(list->visualItemRect(list->item(0)).center(), {}, list->viewport());
        QVERIFY(d.editor.viewState().camera() == camera && d.editor.viewState().section());
        QVERIFY(!d.editor.scene().shown().contains(d.id("Right")));
    }

    void lengthsAreInTheUnitThatSuitsOrIsPicked() {
        SceneData scene;
        addObject(scene, "Pin", boxMesh(Vec3(100.0)), Affine::translate({250, 0, 0}),
                  scene.add(Node{"Engine", none, Affine::scale(Vec3(0.001))}));
        Driver d(scene);
        const auto text = [&](const char* field) { return d.window.findChild<QLineEdit*>(field)->text(); };
        const auto x = [&] { return d.editor.scene().world(d.id("Pin")).translation.x; };
        addObject(scene, "Other", boxMesh(Vec3(100.0)), {}, 0);
        d.editor.replace(Document(SceneIndex(Scene(scene)), {1}));
        QCOMPARE(text("field-0-0"), "250");
        d.type("field-0-0", "40 mm");
        QCOMPARE(x(), 0.04);
        d.type("field-3-0", "2*30");
        QCOMPARE(x(), 0.06);
        d.run("unit-in");
        d.answerWith([](QDialog& dialog) { dialog.findChild<QLineEdit*>()->setText("1"); });
        d.run("move-by");
        QCOMPARE(x(), 0.0854);
        QCOMPARE(text("field-3-0"), "3.3622");

        d.window.findChild<QCheckBox*>("linkScale")->click();
        d.type("field-2-1", "0.001*2");
        QCOMPARE(text("field-2-2"), "0.002");

        d.run("unit-m");
        d.type("field-3-2", "-5400123.456");
        auto* field = d.window.findChild<QLineEdit*>("field-3-2");
        QCOMPARE(field->text(), "-5400123.456");
        LARIAT_TRY_VERIFY(field->width() > field->fontMetrics().horizontalAdvance(field->text()) + 8);
    }

    void aColourGoesWhereItWasMeant() {
        SceneData scene = yard();
        scene.meshIds[4] = scene.meshIds[2]; // Right is a copy of Left
        scene.materials[1].colour = {0, 0, 1, 1};
        Driver d(scene);
        const auto green = [&](const char* name) {
            return d.editor.scene().material(d.editor.scene().mesh(d.id(name)).materials[0]).colour ==
                   glm::vec4(0, 1, 0, 1);
        };
        d.drag({d.at(-4, 1), d.at(1, -1)});
        d.editor.select({d.id("Buried")}, Combine::Remove, "Click");
        auto* others = d.window.findChild<QCheckBox*>("otherUsers");
        LARIAT_TRY_VERIFY(others->isVisible() && others->text().contains("(1 more)"));
        QCOMPARE(others->parentWidget()->findChild<QComboBox*>()->currentText(), "Mixed: 2 materials");
        d.answerWith([&](QDialog& dialog) {
            dynamic_cast<QColorDialog&>(dialog).setCurrentColor(Qt::green);
            LARIAT_TRY_VERIFY(d.editor.highlights().appearance().standIn);
            const QColor seen = d.colourAt(d.at(0, 0));
            QVERIFY(seen.green() > seen.blue() + 40 && !green("Middle"));
        });
        others->parentWidget()->findChild<QPushButton*>("colour")->click();
        QVERIFY(green("Left") && green("Middle") && !green("Right"));
    }

    void aHiddenSetSaysSo() {
        Driver d;
        d.click(d.at(3, 0));
        d.editor.perform(op::KeepSet{"Far"});
        d.key(Qt::Key_H);
        d.click(d.at(-3, 0));
        d.run("show-sets");
        auto* list = d.window.findChild<SetsPanel*>()->findChild<QListWidget*>(QString(), Qt::FindDirectChildrenOnly);
        d.click(list->visualItemRect(list->item(0)).center(), {}, list->viewport());
        auto* banner = d.window.findChild<Banner*>();
        QCOMPARE(d.selected(), "Left");
        QVERIFY(banner->text().contains("hidden"));
        banner->findChild<QPushButton*>()->click();
        QCOMPARE(d.selected(), "Right");
        d.editor.replace(Document());
        QVERIFY(d.window.findChild<MessageLog*>()->findChild<QPlainTextEdit*>()->toPlainText().isEmpty());
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::ArrangingTest)
#include "arranging_test.moc"
