#include "app/view/canvas.h"
#include "app/window/status_bar.h"
#include "core/io/lariat/format.h"
#include "core/select/select.h"
#include "tests/app/window/driver.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QMenu>

namespace lariat::test {
namespace {

bool isOrange(const QColor& colour) {
    return colour.red() > colour.blue() + 40 && colour.green() > colour.blue();
}

bool isCyan(const QColor& colour) {
    return colour.blue() > colour.red() + 40;
}

/// More than any machine's first drawing budget.
SceneData crowd() {
    SceneData scene;
    const MeshId mesh = scene.meshIds.at(
        addObject(scene, "Wall", boxMesh(Vec3(1.0)), Affine::translate({0, 0, 2}) * Affine::scale({4, 4, 0.1})));
    Random random(3);
    for (int i = 0; i < 40'000; ++i) {
        scene.add(Node{"Grain", none, Affine::translate(random.point(4) * Vec3(1, 1, 0.2)) * Affine::scale(Vec3(0.03)),
                       mesh});
    }
    return scene;
}

/// How many are lighter than the background and its grid ever are.
int litPixels(const QImage& picture) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            count += picture.pixelColor(x, y).value() > 95 ? 1 : 0;
        }
    }
    return count;
}

} // namespace

/// Runs at several device pixel ratios.
class SelectingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void clicksTakeTheNearestThenWhatIsBehind() {
        Driver d;
        for (const char* expected : {"Middle", "Buried", "Middle", "Buried"}) {
            d.click(d.at(0, 0));
            QCOMPARE(d.selected(), expected);
        }
        d.click(d.at(0.15, 0.15));
        QCOMPARE(d.selected(), "Middle"); // a new spot starts at the front
        d.click(d.at(3, 0), Qt::ShiftModifier);
        QCOMPARE(d.selected(), "Middle Right");
        d.click(d.at(0, 0), Qt::ControlModifier);
        QCOMPARE(d.selected(), "Right");
        d.click(d.at(1, -2.5) + QPoint(0, 3));
        QCOMPARE(d.selected(), "Wire");
        d.drag({d.at(-3, 0), d.at(-3, 0) + QPoint(2, 2)});
        QCOMPARE(d.selected(), "Left");
        QCOMPARE(d.editor.history()[d.editor.history().done() - 1].label, "Select Left");
        d.click(d.at(2, 2));
        QCOMPARE(d.selected(), "");
    }

    void rectangles_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QPointF>("from");
        QTest::addColumn<QPointF>("to");
        QTest::addColumn<QString>("expected");
        const QPointF left(-3.3, 1);
        const QPointF right(1, -1);
        QTest::newRow("rightward") << "frustum" << left << right << "Buried Left Middle";
        QTest::newRow("leftward and up") << "frustum" << right << left << "Buried Left Middle";
        QTest::newRow("from on an object")
            << "frustum" << QPointF(3, 0) << QPointF(0, 2.5) << "Buried Middle Right Top";
        QTest::newRow("enclose") << "enclose" << left << right << "Buried Middle";
        QTest::newRow("by direction, rightward") << "by-direction" << left << right << "Buried Middle";
        QTest::newRow("by direction, leftward") << "by-direction" << right << left << "Buried Left Middle";
        QTest::newRow("projected") << "projected" << QPointF(-2.8, 1) << right << "Buried Middle";
        QTest::newRow("visible") << "visible" << left << right << "Left Middle";
        QTest::newRow("visible, enclosed") << "visible enclose" << left << right << "Middle";
        QTest::newRow("between boxes") << "test-box" << QPointF(0.7, 0.1) << QPointF(1.5, -0.1) << "";
        QTest::newRow("sphere") << "test-sphere" << QPointF(3.7, 0.3) << QPointF(4, -0.3) << "Right";
        QTest::newRow("model") << "level-model" << QPointF(3, 0) << QPointF(4, 1)
                               << "Buried Left Middle Right Top Wire";
    }
    void rectangles() {
        QFETCH(QString, commands);
        QFETCH(QPointF, from);
        QFETCH(QPointF, to);
        QFETCH(QString, expected);
        Driver d;
        for (const QString& command : commands.split(' ')) {
            d.run(command);
        }
        d.settle();
        d.press(d.at(from.x(), from.y()));
        d.move(d.at(to.x(), to.y()));
        QCOMPARE(d.previewed(), expected);
        QCOMPARE(d.selected(), "");
        d.release(d.at(to.x(), to.y()));
        d.finishJobs();
        QCOMPARE(d.selected(), expected);
        QCOMPARE(d.editor.history().done(), expected.isEmpty() ? 0U : 1U);
    }

    void modifiersAndModeChangeInMidDrag() {
        Driver d;
        d.drag({d.at(-4, 1), d.at(1, -1)});
        d.press(d.at(-1, 1));
        d.move(d.at(4, -1));
        QCOMPARE(d.viewport.label(), "3 objects");
        QTest::keyPress(d.window.windowHandle(), Qt::Key_Shift);
        LARIAT_TRY_COMPARE(d.previewed(), "Buried Left Middle Right");
        QCOMPARE(d.viewport.label(), "+ 1 object");
        d.move(d.at(4, -1.1), Qt::ShiftModifier | Qt::ControlModifier);
        QCOMPARE(d.previewed(), "Buried Middle");
        QTest::keyRelease(d.window.windowHandle(), Qt::Key_Shift);
        d.key(Qt::Key_3);
        QCOMPARE(d.previewed(), "Middle Right");
        d.release(d.at(4, -1), Qt::ControlModifier);
        d.finishJobs();
        QCOMPARE(d.selected(), "Buried Left");
    }

    void escapeAndLossOfFocusEndADrag() {
        Driver d;
        d.click(d.at(0, 2.5));
        for (const bool escape : {true, false}) {
            d.press(d.at(-4, 1));
            d.move(d.at(4, -1));
            QVERIFY(d.viewport.gesture());
            if (escape) {
                d.key(Qt::Key_Escape);
            } else {
                d.panel<Outliner>().search().setFocus();
            }
            QVERIFY(!d.viewport.gesture());
            QVERIFY(!d.editor.highlights().preview());
            d.release(d.at(4, -1));
            QCOMPARE(d.selected(), "Top");
        }
    }

    void lassoPolygonAndBrush() {
        Driver d;
        const QList<QPoint> aroundTheMiddle{d.at(-4, 1), d.at(-2, 1), d.at(-2, -1),  d.at(2, -1),
                                            d.at(2, 1),  d.at(4, 1),  d.at(4, -1.5), d.at(-4, -1.5)};
        d.key(Qt::Key_L);
        d.drag(aroundTheMiddle);
        QCOMPARE(d.selected(), "Left Right");

        d.key(Qt::Key_P);
        for (const QPoint& corner : {d.at(-1, 4), d.at(1, 4), d.at(1, 1.5), d.at(-1, 1.5), d.at(-4, -1)}) {
            d.click(corner);
        }
        QCOMPARE(d.previewed(), "Left Top");
        d.key(Qt::Key_Backspace);
        d.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "Top");
        d.click(d.at(2, 1));
        d.click(d.at(4, 1));
        QTest::mouseDClick(d.window.windowHandle(), Qt::LeftButton, {}, d.viewport.mapTo(&d.window, d.at(3, -1)));
        QVERIFY(!d.viewport.gesture());
        QCOMPARE(d.selected(), "Right");

        d.key(Qt::Key_C);
        d.drag({d.at(-4.2, 0), d.at(4.2, 0)}); // one jump, with nothing under either end
        QCOMPARE(d.selected(), "Buried Left Middle Right");
        d.click(d.at(3, 0), Qt::ControlModifier);
        QCOMPARE(d.selected(), "Buried Left Middle");
        QCOMPARE(d.editor.history().done(), 5U);
    }

    void thePictureShowsEachState() {
        Driver d;
        d.click(d.at(-3, 0));
        d.move(d.at(3, 0));
        d.settle();
        QCOMPARE(d.viewport.label(), "Right");
        QVERIFY(isOrange(d.colourAt(d.at(-3, 0))));
        QVERIFY(isOrange(d.colourAt(d.at(-3.5, 0, 0.5) + QPoint(2, 0))));
        QVERIFY(!isOrange(d.colourAt(d.at(-3.5, 0, 0.5) - QPoint(3, 0))));
        QVERIFY(!isOrange(d.colourAt(d.at(0, 0))));
        const QColor hovered = d.colourAt(d.at(3, 0));
        d.press(d.at(-1, 4));
        d.move(d.at(1, 2));
        QVERIFY(d.colourAt(d.at(3, 0)) != hovered);
        QVERIFY(isCyan(d.colourAt(d.at(0, 2.5))));
        QVERIFY(d.colourAt(d.at(-3, 0)).red() > d.colourAt(d.at(-3, 0)).green() + 40); // about to leave
        d.release(d.at(1, 2));
    }

    void coveredObjectsAreMarkedAndCounted() {
        Driver d;
        d.settle();
        const QColor plain = d.colourAt(d.at(0, 0));
        d.editor.select({d.id("Buried"), d.id("Top")}, Combine::Replace, {});
        d.settle();
        QCOMPARE(d.colourAt(d.at(0, 0)), plain); // what covers it is not selected
        const QPoint edge = d.at(0.25, 0, -1.75);
        QVERIFY(std::ranges::any_of(std::array{-2, -1, 0},
                                    [&](int x) { return isOrange(d.colourAt(edge + QPoint(x, 0))); }));
        QCOMPARE(d.window.findChild<StatusBar*>()->counts(), "2 of 6 objects, 24 triangles, 1 out of sight");
    }

    void rightClickListsWhatIsUnderTheCursor() {
        Driver d;
        d.drag({d.at(0, 0)}, {}, Qt::RightButton);
        auto* menu = d.viewport.findChild<QMenu*>();
        QVERIFY(menu != nullptr);
        QCOMPARE(menu->actions()[0]->text() + menu->actions()[1]->text(), "MiddleBuried");
        menu->setActiveAction(menu->actions()[1]);
        QCOMPARE(d.previewed(), "Buried");
        QTest::keyClick(menu, Qt::Key_Return);
        QCOMPARE(d.selected(), "Buried");
        QVERIFY(!d.editor.highlights().preview());
    }

    void theCameraKeepsThePointUnderTheCursor() {
        Driver d;
        const QPoint start = d.at(3, 0, 0.5);
        d.drag({start, start + QPoint(-60, 30)}, {}, Qt::RightButton);
        QVERIFY(d.editor.viewState().camera().eye.y > 1);
        QVERIFY((d.at(3, 0, 0.5) - start).manhattanLength() <= 2);
        const QPoint end = start + QPoint(-50, 20);
        d.drag({start, end}, Qt::ShiftModifier, Qt::MiddleButton);
        QVERIFY((d.at(3, 0, 0.5) - end).manhattanLength() <= 2);
        const double before = glm::distance(d.editor.viewState().camera().eye, Vec3(3, 0, 0));
        QWheelEvent wheel(end, d.viewport.mapToGlobal(end), {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&d.viewport, &wheel);
        QVERIFY(glm::distance(d.editor.viewState().camera().eye, Vec3(3, 0, 0)) < 0.7 * before);
        QVERIFY((d.at(3, 0, 0.5) - end).manhattanLength() <= 4);
        QCOMPARE(d.editor.history().size(), 0U);
    }

    void theOutlinerFollowsBothWays() {
        Driver d;
        OutlinerModel& model = d.panel<Outliner>().model();
        const QAbstractItemModelTester tester(&model);
        d.drag({d.at(2, 1), d.at(4, -1)});
        QCOMPARE(model.rowOf(d.id("Right")), -1);
        QVERIFY(model.holdsSelected(d.id("Row")));
        d.click(d.at(-3, 0));
        QCOMPARE(d.panel<Outliner>().view().selectionModel()->selectedRows().front().data().toString(), "Left");
        QVERIFY(isOrange(
            d.rows()->grab().toImage().pixelColor((d.cell("Left") + QPoint(60, 0)) * d.window.devicePixelRatioF())));

        d.click(d.cell("Middle"), {}, d.rows());
        d.click(d.cell("Buried"), Qt::ShiftModifier, d.rows());
        QCOMPARE(d.selected(), "Buried Middle Right");
        d.click(d.cell("Right"), Qt::ControlModifier, d.rows());
        QCOMPARE(d.selected(), "Buried Middle");
        d.key(Qt::Key_Down);
        d.key(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(d.selected(), "Buried Top");
        d.click(d.cell("Left"), {}, d.rows());
        d.key(Qt::Key_Left);
        QCOMPARE(d.selected(), "Left Middle Right");
        d.key(Qt::Key_Left);
        QCOMPARE(model.rowCount(), 5);

        d.key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(&d.panel<Outliner>().search(), "*t");
        QCOMPARE(model.rowCount(), 4);
        d.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "Left Right");
    }

    void hiddenAndLockedObjectsAreOutOfReach() {
        Driver d;
        d.click(d.at(0, 0));
        d.key(Qt::Key_K);
        d.click(d.at(0, 0));
        QCOMPARE(d.selected(), "Buried");
        d.run("visible");
        d.drag({d.at(-1, 1), d.at(1, -1)});
        QCOMPARE(d.selected(), "");
        d.click(d.cell("Row", OutlinerModel::ShownColumn), {}, d.rows());
        d.drag({d.at(-4, 1), d.at(4, -1)});
        QCOMPARE(d.selected(), "Buried");
        d.key(Qt::Key_I, Qt::ControlModifier);
        QCOMPARE(d.selected(), "Top Wire");
        d.key(Qt::Key_H, Qt::AltModifier);
        d.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(d.selected(), "Buried Left Right Top Wire");
    }

    void answersAreRightStraightAfterAnEditAndAMove() {
        Driver d(crowd());
        d.run("visible");
        d.click(d.at(0, 0, 2));
        d.window.commands()["hide"]->trigger();
        d.editor.viewState().setCamera({.eye = {1, 0, 13}});
        const QPoint from = d.at(-1, 1);
        const QPoint to = d.at(1, -1);
        d.drag({from, to});
        const NodeSet expected = selectInRegion(
            d.editor.index(),
            {d.editor.viewState().view(), Rectangle{{from.x(), from.y()}, {to.x(), to.y()}}, {Mode::Visible}});
        QVERIFY(expected.size() > 1000);
        QVERIFY(d.editor.selection() == expected);
    }

    // The driver compiles a shader only when it is first needed, so this goes through all of them.
    void everyWayOfDrawingShowsEveryKindOfMesh() {
        SceneData scene = showroom();
        std::ranges::fill(scene.flags.writable(), 0);
        Driver d(scene, {900, 480});
        d.run("frame-all");
        QList<QImage> pictures;
        const auto pictureOfAll = [&](const char* command) {
            d.run(command);
            d.settle();
            return d.viewport.canvas()->grabFramebuffer();
        };
        for (const bool cut : {false, true}) {
            d.editor.viewState().trySection(cut ? std::optional(Box::around(Vec3(0.0), Vec3(1e3))) : std::nullopt);
            for (const Shading shading :
                 {Shading::Solid, Shading::XRay, Shading::Wireframe, Shading::BackFaces, Shading::HiddenLine}) {
                d.editor.set(&Settings::shading, shading);
                d.editor.set(&Settings::boxes, cut);
                d.editor.set(&Settings::grid, cut);
                const QImage plain = pictureOfAll("select-none");
                const QImage selected = pictureOfAll("select-all");
                QCOMPARE(d.names(*d.viewport.canvas()->seen()), d.selected());
                QCOMPARE_GT(litPixels(plain), 200);
                QVERIFY(selected != plain && !pictures.contains(plain));
                pictures << plain;
            }
        }
    }

    // The two may disagree only about objects that are seen at the very edge of a pixel.
    void whatVisibleModeTakesIsNotOutOfSight() {
        Driver d(readDocument(":/sample.lariat").scene);
        d.run("select-all");
        Random random(11);
        std::size_t seen = 0;
        std::size_t disputed = 0;
        for (int round = 0; round < 8; ++round) {
            d.editor.viewState().setCamera(
                {.eye = Vec3(0, 9, 0) + random.point(9), .target = {0, 2, 0}, .height = round % 2 == 0 ? 0.0 : 8.0});
            d.editor.viewState().trySection(round % 3 == 0 ? std::optional(Box{{-9, 0, -9}, {3, 4.2, 9}})
                                                           : std::nullopt);
            d.viewport.canvas()->grabFramebuffer();
            LARIAT_TRY_VERIFY(d.viewport.canvas()->seen());
            const View view = d.editor.viewState().view();
            const RegionQuery query{view,
                                    Stroke{{view.size() / 2.0}, 200},
                                    {.mode = Mode::Visible, .section = d.editor.viewState().section()}};
            const NodeSet exact = selectInRegion(d.editor.index(), query);
            seen += exact.size();
            disputed += (exact - *d.viewport.canvas()->seen()).size();
        }
        QVERIFY(seen > 400);
        // At other ratios no device pixel has its centre where a logical one does.
        QVERIFY2(disputed * (d.window.devicePixelRatioF() == 1 ? 200 : 20) <= seen,
                 qPrintable(QStringLiteral("%1 of %2").arg(disputed).arg(seen)));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::SelectingTest)
#include "selecting_test.moc"
