// What the mouse, the wheel and the keys send arrives whole, and means the same however far the drawing has got.
#include "app/ui/cards.h"
#include "app/view/canvas.h"
#include "core/operations/sections.h"
#include "core/scene/hierarchy.h"
#include "core/select/select.h"
#include "render/scene/work.h"
#include "tests/app/window/driver.h"
#include "tests/support/shapes.h"

#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QSemaphore>
#include <QSignalSpy>

namespace lariat::test {
namespace {

/// A flower about the middle of the view. Its first steps are shorter than a drag must be, and some are of one pixel.
QList<QPoint> flower(const QPoint& middle) {
    QList<QPoint> path;
    for (int step = 0; step < 600; ++step) {
        const double angle = step * std::numbers::pi / 300;
        const double radius = 70 + 40 * std::cos(5 * angle);
        const QPoint point = middle + QPointF(radius * std::cos(angle), radius * std::sin(angle)).toPoint();
        if (path.isEmpty() || path.back() != point) {
            path << point;
        }
    }
    return path;
}

SceneData tiles() {
    SceneData scene;
    for (int i = 0; i < 400; ++i) {
        addObject(scene, "Tile", boxMesh(Vec3(0.1)),
                  Affine::translate((Vec3(glm::ivec3(i % 20, i / 20, 0)) - Vec3(9.5, 9.5, 0)) * 0.3));
    }
    return scene;
}

/// Has the X server press `button`, move through `path` and let go, as `steps` says. The window is frozen meanwhile,
/// so that all of it comes within one frame.
void sendThroughServer(const Driver& d, const QList<QPoint>& path, const QString& before, const QString& after = {}) {
    QStringList words;
    for (const QPoint& point : path) {
        const QPoint place = d.viewport.mapToGlobal(point);
        words << "mousemove" << QString::number(place.x()) << QString::number(place.y());
        words << (words.size() == 3 ? before.split(' ', Qt::SkipEmptyParts) : QStringList());
    }
    QCOMPARE(QProcess::execute("xdotool", words + after.split(' ', Qt::SkipEmptyParts)), 0);
}

/// Keeps the renderer from its work in other threads, such as finding the caps.
class StalledPool {
public:
    StalledPool() {
        for (int i = 0; i < pool_.maxThreadCount(); ++i) {
            pool_.start([this] { gate_.acquire(); });
        }
    }
    StalledPool(const StalledPool&) = delete;
    StalledPool& operator=(const StalledPool&) = delete;
    ~StalledPool() {
        gate_.release(pool_.maxThreadCount());
        pool_.waitForDone();
    }

private:
    QThreadPool& pool_ = workPool();
    QSemaphore gate_;
};

/// A wall with a box buried in it, which a section at z = 0 leaves under the wall's cap.
SceneData wall() {
    SceneData scene;
    addObject(scene, "Wall", boxMesh({4, 4, 4}));
    addObject(scene, "Buried", boxMesh(Vec3(1.0)), Affine::translate({0, 0, -1}));
    return scene;
}

bool anyBarOpen(const Driver& d) {
    return std::ranges::any_of(d.viewport.findChildren<ViewBar*>(), &QWidget::isVisible);
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }
    void init() {
        if (QByteArray(QTest::currentTestFunction()).startsWith("real") && !hasOwnServer()) {
            QSKIP("It moves the real mouse, so it needs an X server of its own.");
        }
    }

    void realStrokesKeepEveryPoint_data() {
        QTest::addColumn<QString>("tool");
        QTest::newRow("lasso") << "l";
        QTest::newRow("brush") << "c";
    }
    void realStrokesKeepEveryPoint() {
        QFETCH(QString, tool);
        Driver d(tiles());
        d.settle();
        const QList<QPoint> path = flower(d.at(0, 0));
        std::vector<Vec2> sent;
        for (const QPoint& point : path) {
            sent.emplace_back(point.x(), point.y());
        }
        const Region region = tool == "l" ? Region(Polygon{sent}) : Stroke{sent, 1.0 * d.editor.settings().brushRadius};
        const NodeSet expected = selectInRegion(d.editor.index(), {d.editor.viewState().view(), region});
        QCOMPARE_GT(expected.size(), 40U);

        const QSignalSpy previews(&d.editor.highlights(), &Highlights::previewChanged);
        sendThroughServer(d, path, "key " + tool + " mousedown 1");
        const bool caughtUp = QTest::qWaitFor([&] { return d.editor.highlights().preview() == expected; }, patience);
        const qsizetype previewed = previews.size();
        sendThroughServer(d, {}, {}, "mouseup 1 mousemove 2500 1500");
        LARIAT_TRY_VERIFY(d.editor.highlights().lastMarquee());
        d.finishJobs();
        const Region& drawn = d.editor.highlights().lastMarquee()->region;
        const std::vector<Vec2>& kept = tool == "l" ? std::get<Polygon>(drawn).points : std::get<Stroke>(drawn).path;
        QCOMPARE(kept.size(), sent.size());
        QVERIFY(kept == sent);
        QVERIFY(caughtUp);
        QCOMPARE_LT(previewed, 10);
        QVERIFY(d.editor.selection() == expected);
        QCOMPARE_GT(d.recipe().count(','), 2 * path.size());
    }

    void realClicksPutAPolygonsCornersWhereTheyFell() {
        Driver d;
        d.key(Qt::Key_P);
        for (const QPoint& corner : {d.at(-1, 4), d.at(1, 4), d.at(1, 1.5), d.at(-1, 1.5), d.at(-1, 4)}) {
            sendThroughServer(d, {corner}, "mousedown 1 mouseup 1");
        }
        sendThroughServer(d, {}, {}, "mousemove 2500 1500");
        LARIAT_TRY_COMPARE(d.selected(), "Top");
    }

    void realMovesThatQueueUpAreAnsweredOnce() {
        Driver d(tiles());
        d.settle();
        const QList<QPoint> path = flower(d.at(0, 0));
        const QSignalSpy hovers(&d.editor.highlights(), &Highlights::marksChanged);
        const QSignalSpy views(&d.editor.viewState(), &ViewState::viewChanged);
        sendThroughServer(d, path, {});
        sendThroughServer(d, path.first(200), "mousedown 3", "mouseup 3 mousemove 2500 1500");
        LARIAT_TRY_VERIFY(!views.isEmpty() && d.viewport.gesture() == nullptr);
        QCOMPARE_LT(hovers.size(), 10);
        QCOMPARE_LT(views.size(), 10);
    }

    void capsCountBeforeTheyAreDrawn() {
        Driver d(wall(), {900, 480});
        d.settle();
        const StalledPool stalled;
        d.editor.perform(op::SetSection{Box{{-9, -9, -9}, {9, 9, 0}}});
        d.viewport.canvas()->grabFramebuffer();
        d.move(d.at(0.2, 0.2));
        QStringList answers{d.viewport.label()};
        d.click(d.at(0.2, 0.2));
        answers << d.selected();
        d.run("visible");
        d.press(d.at(-1, 1));
        d.move(d.at(1, -1));
        answers << d.previewed();
        d.release(d.at(1, -1));
        d.finishJobs();
        answers << d.selected();
        d.drag({d.at(0.2, 0.2)}, {}, Qt::RightButton);
        LARIAT_TRY_VERIFY(d.viewport.findChild<QMenu*>());
        answers << d.viewport.findChild<QMenu*>()->actions().front()->text();
        QVERIFY(!d.viewport.canvas()->complete());
        QCOMPARE(answers.join(' '), "Wall Wall Wall Wall Wall");
    }

    void whatMayTakeLongIsAJob() {
        Driver d(wall());
        d.editor.perform(op::SetSection{Box{{-9, -9, -9}, {9, 9, 0}}});
        const QSignalSpy jobs(&d.editor.jobs(), &Jobs::busyChanged);
        d.click(d.at(0.2, 0.2));
        QCOMPARE(jobs.size(), 2);
        d.drag({d.at(-1, 1), d.at(1, -1)});
        QCOMPARE(jobs.size(), 4);
        QCOMPARE(d.selected(), "Buried Wall");
        QVERIFY(!d.editor.highlights().preview());
    }

    void aWheelZoomsAndFingersPan_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QPoint>("pixels");
        QTest::addColumn<QPoint>("angle");
        QTest::addColumn<Qt::ScrollPhase>("phase");
        QTest::addColumn<bool>("zooms");
        QTest::newRow("Wayland, wheel") << "touchpad" << QPoint() << QPoint(0, 120) << Qt::NoScrollPhase << true;
        QTest::newRow("Wayland, fine wheel") << "touchpad" << QPoint() << QPoint(0, 15) << Qt::NoScrollPhase << true;
        QTest::newRow("Wayland, fingers") << "touchpad" << QPoint(0, 10) << QPoint(0, 120) << Qt::ScrollUpdate << false;
        QTest::newRow("XWayland, fine wheel")
            << "xwayland-pointer:1" << QPoint(0, 30) << QPoint(0, 30) << Qt::NoScrollPhase << true;
        QTest::newRow("X11, wheel") << "Receiver" << QPoint(0, 240) << QPoint(0, 240) << Qt::NoScrollPhase << true;
        QTest::newRow("X11, fingers") << "Synaptics" << QPoint(0, 17) << QPoint(0, 17) << Qt::NoScrollPhase << false;
    }
    void aWheelZoomsAndFingersPan() {
        QFETCH(QString, device);
        QFETCH(QPoint, pixels);
        QFETCH(QPoint, angle);
        QFETCH(Qt::ScrollPhase, phase);
        QFETCH(bool, zooms);
        Driver d;
        const QPointingDevice pad(device, 99, QInputDevice::DeviceType::TouchPad, QPointingDevice::PointerType::Finger,
                                  QInputDevice::Capability::Scroll, 2, 3);
        const QPoint place = d.at(0, 0);
        QWheelEvent event(place, d.viewport.mapToGlobal(place), pixels, angle, Qt::NoButton, {}, phase, false,
                          Qt::MouseEventNotSynthesized, &pad);
        QCoreApplication::sendEvent(&d.viewport, &event);
        QCOMPARE(d.editor.viewState().camera().eye.z < 13.9, zooms);
        QCOMPARE(std::abs(d.editor.viewState().camera().eye.y) > 0.1, !zooms);
    }

    void escapeEndsAModeWhereverTheFocusIs_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<bool>("inOutliner");
        for (const char* command : {"explode", "select-within", "measure-distance", "fly", "pivot-point"}) {
            QTest::addRow("%s, in the view", command) << command << false;
            QTest::addRow("%s, in the outliner", command) << command << true;
        }
    }
    void escapeEndsAModeWhereverTheFocusIs() {
        QFETCH(QString, command);
        QFETCH(bool, inOutliner);
        Driver d;
        d.click(d.at(3, 0));
        const Settings before = d.editor.settings();
        d.run(command);
        QVERIFY(anyBarOpen(d) || d.editor.settings() != before);
        (inOutliner ? static_cast<QWidget&>(d.panel<Outliner>().view()) : d.viewport).setFocus();
        d.key(Qt::Key_Escape);
        QVERIFY(!anyBarOpen(d) && !d.editor.viewState().standIn() && d.editor.settings() == before);
        QCOMPARE(d.selected(), "Right");
        d.key(Qt::Key_Escape);
        QCOMPARE(d.selected(), "");
    }

    void escapeEndsOneThingAtATime() {
        Driver d;
        d.run("explode");
        LARIAT_TRY_VERIFY(d.editor.viewState().standIn());
        d.run("measure-distance");
        d.viewport.setFocus();
        d.key(Qt::Key_Escape);
        QVERIFY(!d.editor.settings().measures() && anyBarOpen(d));
        d.key(Qt::Key_Escape);
        QVERIFY(!d.editor.viewState().standIn());
    }

    void escapeDropsADragOfRowsAndKeepsTheSelection() {
        Driver d;
        d.click(d.at(0, 2.5));
        d.press(d.cell("Top"), {}, Qt::LeftButton, d.rows());
        d.move(d.cell("Row"), {}, d.rows());
        d.key(Qt::Key_Escape);
        d.release(d.cell("Row"), {}, Qt::LeftButton, d.rows());
        QCOMPARE(d.selected(), "Top");
        QCOMPARE(d.editor.scene().parent(d.id("Top")), d.id("Yard"));
    }

    void renamingTakesWhatAnEditWouldActOn_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<bool>("asJobs");
        for (const char* commands : {"group", "select-parent", "group undo", "group undo redo", "group duplicate",
                                     "group copy paste", "group ungroup", "group delete undo", "group group"}) {
            QTest::newRow(commands) << commands << false;
        }
        QTest::newRow("group, as a job") << "group" << true;
    }
    void renamingTakesWhatAnEditWouldActOn() {
        QFETCH(QString, commands);
        QFETCH(bool, asJobs);
        Driver d;
        d.click(d.at(3, 0));
        d.editor.setLargeStep(asJobs ? 0 : 1000);
        for (const QString& command : commands.split(' ')) {
            d.finishJobs();
            d.window.commands()[command]->trigger();
        }
        d.run("rename");
        auto* field = d.rows()->findChild<QLineEdit*>();
        QVERIFY(field != nullptr);
        QTest::keyClicks(field, "Named");
        d.key(Qt::Key_Return);
        LARIAT_TRY_VERIFY(d.id("Named") != none);
        QCOMPARE(topmost(d.editor.scene(), d.editor.selection()), std::vector{d.id("Named")});
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::InputTest)
#include "input_test.moc"
