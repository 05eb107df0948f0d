// Times the real window against a bare OpenGL widget of the same size. Arguments name the parts to run.
#include "app/view/canvas.h"
#include "core/base/units.h"
#include "core/io/import/load.h"
#include "core/io/lariat/format.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/measure.h"
#include "core/select/select.h"
#include "tests/app/window/driver.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/support/shapes.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QOpenGLFunctions>
#include <QProcess>
#include <QThread>

#include <iostream>

namespace lariat::bench {
namespace {

using test::Driver;

const QSize frameSize(1280, 720);

/// The median time from `change` until the widget's next frame is on screen.
double frameTime(QOpenGLWidget& widget, const std::function<void(int)>& change) {
    std::vector<double> times;
    for (int frame = 0; frame < 45; ++frame) {
        bool shown = false;
        const QObject listener;
        QObject::connect(&widget, &QOpenGLWidget::frameSwapped, &listener, [&] { shown = true; });
        times.push_back(bestOf(1, [&] {
            change(frame);
            widget.update();
            while (!shown) {
                QCoreApplication::processEvents();
            }
        }));
    }
    return median({times.begin() + 20, times.end()}); // once the budget has adapted
}

double bareFrame() {
    struct Bare : QOpenGLWidget {
        void paintGL() override { context()->functions()->glClear(GL_COLOR_BUFFER_BIT); }
    } bare;
    bare.resize(frameSize);
    bare.show();
    require(QTest::qWaitForWindowExposed(&bare), "a window is shown");
    return frameTime(bare, [](int) {});
}

/// Gives the whole window, of the frame's size, to the viewport.
void fillWindow(Driver& d) {
    for (QWidget* part : d.window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        part->setVisible(part == &d.viewport);
    }
    QCoreApplication::processEvents();
    require(d.viewport.size() == frameSize, "the viewport has the frame's size");
}

void timeFrames(const std::string& name, const SceneData& scene, const Camera& camera, double bare, bool finish) {
    Driver d(scene, frameSize);
    fillWindow(d);
    Canvas& canvas = *d.viewport.canvas();
    const auto timeDrag = [&](const std::string& work, const QPoint& start, const QPoint& step, Qt::MouseButton button,
                              double goal) {
        d.press(start, {}, button);
        row(work + ", " + name, frameTime(canvas, [&](int frame) { d.move(start + step * (frame + 5)); }), "bare frame",
            bare, goal);
        require(d.viewport.gesture() != nullptr, work + " is under way");
        d.release(start + step * 50, {}, button);
    };
    d.editor.viewState().setCamera(camera);
    timeDrag("Orbiting", {640, 400}, {1, 0}, Qt::RightButton, 5);
    const Fidelity orbit = canvas.fidelity();
    std::cout << "| Of that, drawn exactly: " << 100 * orbit.realSlots / std::max<std::size_t>(orbit.slots, 1)
              << "%, and the rest to " << std::ceil(orbit.error) << " pixels | | | | |\n";
    if (finish) {
        require(QTest::qWaitFor([&] { return canvas.idle(); }, 600'000), "the view comes to rest");
        d.editor.viewState().setCamera(camera);
        double longest = 0;
        const auto timeUntil = [&](const auto& reached) {
            return bestOf(1, [&] {
                while (!reached()) {
                    longest = std::max(longest, bestOf(1, [] { QCoreApplication::processEvents(); }));
                }
            });
        };
        double total = timeUntil([&] { return !canvas.complete(); });
        total += timeUntil([&] { return canvas.complete(); });
        row("The whole picture, " + name, total);
        row("The finished picture, " + name, total + timeUntil([&] { return canvas.settled(); }));
        row("The longest wait for input meanwhile", longest);
    }
    timeDrag("Dragging a marquee", {200, 200}, {16, 8}, Qt::LeftButton, 3);
    require(d.editor.selection() ==
                selectInRegion(d.editor.index(), {d.editor.viewState().view(), Rectangle{{200, 200}, {1000, 600}}}),
            "the marquee's answer");
    d.run("move");
    const Vec3 before = tightBounds(d.editor.scene(), d.editor.selection()).centre();
    timeDrag("Dragging a gizmo", d.at(before.x, before.y, before.z), {1, 1}, Qt::LeftButton, 5);
    d.finishJobs();
    require(tightBounds(d.editor.scene(), d.editor.selection()).centre() != before, "the selection moved");
}

/// A rippled sheet of ten million triangles.
SceneData oneHugeMesh() {
    constexpr std::uint32_t side = 2238;
    MeshData mesh;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const Vec2 place = Vec2(i % side, i / side) * (20.0 / side) - 10.0;
        mesh.positions.emplace_back(place.x, std::sin(place.x) * std::cos(place.y), place.y);
        if (i % side > 0 && i >= side) {
            mesh.indices.insert(mesh.indices.end(), {i - side - 1, i - 1, i, i - side - 1, i, i - side});
        }
    }
    mesh.closePart(Primitive::Triangles);
    SceneData scene;
    test::addObject(scene, "Sheet", std::move(mesh));
    return scene;
}

void timeCommands(int objects, double bare, double goal) {
    Driver d(makePlant({.objects = objects, .flat = true}), frameSize);
    const Scene& scene = d.editor.scene();
    const auto all = static_cast<std::size_t>(objects);
    NodeSet most;
    for (const NodeId id : scene.objects()) {
        if (id % 10 < 7) {
            most.insert(id);
        }
    }
    const Outliner& outliner = d.panel<Outliner>();
    require(outliner.model().rowCount() > objects, "the outliner is expanded");
    const auto searching = [&] { return !outliner.search().text().isEmpty() && outliner.model().rowCount() > objects; };
    const auto deliver = [] { // the ends of jobs and what they queue, but no painting
        QCoreApplication::sendPostedEvents(nullptr, QEvent::User);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    };
    const auto timeAsItIs = [&](const std::string& name, const std::function<void()>& work,
                                const std::function<bool()>& right) {
        double longest = 0;
        const double ms = bestOf(1, [&] {
            longest = bestOf(1, work);
            while (d.editor.jobs().busy() || searching()) {
                QThread::usleep(200);
                longest = std::max(longest, bestOf(1, deliver));
            }
        });
        require(right(), name);
        row(name + ", " + formatObjects(objects).toStdString(), ms, "bare frame", bare, goal);
        if (ms > 100) {
            row("The longest wait for input meanwhile", longest);
        }
    };
    const auto time = [&](const std::string& name, const std::function<void()>& work,
                          const std::function<bool()>& right) {
        d.editor.goTo(0);
        d.finishJobs();
        d.editor.select(most, Combine::Replace, {});
        timeAsItIs(name, work, right);
    };
    const auto command = [&](const char* id) { return [&d, id] { d.window.commands()[id]->trigger(); }; };
    time("Select all", command("select-all"), [&] { return d.editor.selection() == scene.nodes(); });
    time("Invert", command("invert"), [&] { return d.editor.selection() == scene.objects() - most; });
    time("Hide", command("hide"), [&] { return scene.nodes() - scene.shown() == most; });
    const double height = scene.world(1).translation.y;
    time(
        "Move", [&] { d.editor.perform(op::Move{{0, 1, 0}}); },
        [&] { return scene.world(1).translation.y == height + 1; });
    time("Delete", command("delete"), [&] { return scene.objects().size() == all - most.size(); });
    timeAsItIs("Undo that", command("undo"), [&] { return scene.objects().size() == all; });
    time(
        "Search", [&] { outliner.search().setText("e"); },
        [&] { return outliner.model().rowCount() == objects / 5 * 3 + 1; });
}

void timeDelete() {
    Driver d(makePlant({.objects = 10'000}), frameSize);
    d.panel<Outliner>().model().setUnfolded(d.editor.scene().nodes(), true);
    NodeSet some;
    some.insert(std::span<const NodeId>(d.editor.scene().objects().toVector()).subspan(4000, 1863));
    d.editor.select(some, Combine::Replace, {});
    row("Delete 1,863 of 10,000 objects, outliner updated",
        bestOf(1, [&] { d.window.commands()["delete"]->trigger(); }));
    require(d.editor.scene().objects().size() == 10'000 - 1863, "the deletion");
}

/// Linux only: elsewhere it is 0.
double residentBytes() {
    QFile status("/proc/self/statm");
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() * 4096 : 0;
}

/// In a process of its own, so that nothing freed earlier is used again.
void measureMemory(const QString& document) {
    Driver d(SceneData(), frameSize);
    d.settle();
    const double empty = residentBytes();
    d.window.imports().open({document});
    d.finishJobs();
    d.run("select-all");
    QTest::qWait(3000); // long enough to draw, and to plan the full picture
    std::cout << "\nThe editor's memory at a million objects, all selected: "
              << std::lround((residentBytes() - empty) / 1e6) << " bytes an object\n";
}

int run(const QStringList& parts) {
    test::isolateApplication();
    if (isDocumentPath(parts.value(0))) {
        measureMemory(parts.front());
        return 0;
    }
    const auto wanted = [&](const char* part) { return parts.isEmpty() || parts.contains(part); };
    const double bare = bareFrame();
    heading("The window");
    if (wanted("frames")) {
        timeFrames("100,000 objects", makePlant({}), plantCamera(100'000), bare, true);
        timeFrames("a million objects", makePlant({.objects = 1'000'000}), plantCamera(1'000'000), bare, false);
    }
    if (wanted("meshes")) {
        timeFrames("20,000 distinct meshes", makePlant({.objects = 20'000, .meshes = 20'000}), plantCamera(20'000),
                   bare, true);
        timeFrames("one mesh of ten million triangles", oneHugeMesh(), {.eye = {8, 14, 20}}, bare, true);
    }
    if (const QString path = qEnvironmentVariable("LARIAT_BUILDING"); wanted("building") && !path.isEmpty()) {
        Progress progress;
        const SceneData building = load(path, {}, progress).scene;
        const Box bounds = SceneIndex(Scene(building)).bounds();
        const Vec3 eye = bounds.centre() + Vec3(0.5, 0.45, 0.7) * bounds.diagonal();
        timeFrames("a real building", building, {.eye = eye, .target = bounds.centre()}, bare, true);
    }
    if (wanted("commands")) {
        timeDelete();
        timeCommands(100'000, bare, 10);
        timeCommands(1'000'000, bare, 0);
    }
    if (wanted("memory")) {
        const QTemporaryDir folder;
        writeDocument(folder.filePath("plant.lariat"), {makePlant({.objects = 1'000'000})});
        std::cout.flush();
        return QProcess::execute(QCoreApplication::applicationFilePath(), {folder.filePath("plant.lariat")});
    }
    return 0;
}

} // namespace
} // namespace lariat::bench

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    return lariat::bench::run(QApplication::arguments().mid(1));
}
