#include "tests/app/window/driver.h"
#include "tests/support/nearness.h"

namespace lariat::test {

class NavigatingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void fliesAndLooksAround() {
        Driver d;
        const ViewState& viewState = d.editor.viewState();
        d.key(Qt::Key_QuoteLeft);
        QTest::keyPress(d.window.windowHandle(), Qt::Key_W);
        LARIAT_TRY_VERIFY(viewState.camera().eye.z < 13.9);
        QTest::keyRelease(d.window.windowHandle(), Qt::Key_W);
        const Vec3 eye = viewState.camera().eye;
        QVERIFY(eye.x == 0 && eye.y == 0 && d.editor.settings().tool == ToolKind::Fly);
        d.drag({{300, 300}, {400, 250}});
        const Vec3 ahead = viewState.camera().target - viewState.camera().eye;
        QVERIFY(isAt(viewState.camera().eye, eye) && ahead.x > 0 && ahead.y > 0 && d.selected().isEmpty());
        d.key(Qt::Key_Escape);
        d.key(Qt::Key_W);
        QVERIFY(d.editor.settings().tool == ToolKind::Move);
    }

    void twoFingersPanAndAPinchZooms() {
        Driver d;
        const QPoint start = d.at(3, 0, 0.5);
        QWheelEvent scroll(start, d.viewport.mapToGlobal(start), {-40, 25}, {-80, 50}, Qt::NoButton, {},
                           Qt::ScrollUpdate, false);
        QCoreApplication::sendEvent(&d.viewport, &scroll);
        const QPoint moved = d.at(3, 0, 0.5);
        QVERIFY((moved - start - QPoint(-40, 25)).manhattanLength() <= 1);
        const int width = d.at(3.5, 0, 0.5).x() - d.at(2.5, 0, 0.5).x();
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, moved, moved,
                                  moved, 1.0, {});
        QCoreApplication::sendEvent(&d.viewport, &pinch);
        QVERIFY(std::abs(d.at(3.5, 0, 0.5).x() - d.at(2.5, 0, 0.5).x() - 2 * width) <= 3);
        QVERIFY((d.at(3, 0, 0.5) - moved).manhattanLength() <= 2);
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::NavigatingTest)
#include "navigating_test.moc"
