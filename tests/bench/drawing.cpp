// Times the processor's share of a frame with everything drawn, on a driver that does nothing, and counts what a
// picture asks of the driver.
#include "render/renderer.h"
#include "tests/bench/peers.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/render/gl_spy.h"
#include "tests/render/painting.h"
#include "tests/support/awkward.h"

#include <QGuiApplication>

#include <iostream>

namespace lariat::bench {
namespace {

using test::GlSpy;

const Vec2 frameSize(1920, 1080);

/// With all of the scene in view.
View viewOf(const SceneIndex& index, int frame) {
    const Camera camera = orbited({.eye = {0.5, 0.6, 0.7}}, Vec3(0.0), {0.01 * frame, 0});
    return {withDepthRange(framing(camera, index.bounds(), frameSize.x / frameSize.y), index.bounds()), frameSize};
}

double frameTime(const SceneIndex& index, const std::function<void(const View&)>& draw) {
    std::vector<double> times;
    for (int frame = 1; frame <= 11; ++frame) {
        times.push_back(bestOf(1, [&] { draw(viewOf(index, frame)); }));
    }
    return median(times);
}

std::optional<double> peerFrameTime(const SceneIndex& index) {
    // OpenSceneGraph keeps the names of its buffers for good, so all its scenes need the same context.
    static auto* const surface = new QOffscreenSurface;
    static auto* const context = new QOpenGLContext;
    surface->create();
    require((context->isValid() || context->create()) && context->makeCurrent(surface),
            "a context of the compatibility profile");
    QOpenGLFramebufferObject target(QSize(frameSize.x, frameSize.y), QOpenGLFramebufferObject::Depth);
    target.bind();
    const FramePeer peer = openSceneGraphFrames(index.scene());
    return peer ? std::optional(frameTime(index, peer)) : std::nullopt;
}

void timeFrames(const std::string& name, const SceneData& scene) {
    const SceneIndex index{Scene(scene)};
    const std::optional<double> reference = peerFrameTime(index);
    QOffscreenSurface surface;
    QOpenGLContext context;
    require(test::makeCurrent(context, surface), "a context");
    const QOpenGLFramebufferObject target(QSize(frameSize.x, frameSize.y));
    Renderer renderer(index, {}, GlSpy::spyOn(resolveWithQt, {"A card that takes no time", 0}));
    renderer.setPace(60, 1e9);
    test::paintAtRest(renderer, {viewOf(index, 0)});
    GlSpy::Counts counts;
    const double ms = frameTime(index, [&](const View& view) {
        renderer.setLook({view});
        counts = GlSpy::during([&] { renderer.paint(target.handle(), true); });
    });
    require(renderer.fidelity().exact() && renderer.fidelity().slots == index.objects().size(), "everything is drawn");
    row("A frame, " + name + ": " + std::to_string(counts.draws) + " draws, " + std::to_string(counts.calls) +
            " calls, " + std::to_string(counts.bytes) + " bytes",
        ms, "OpenSceneGraph", reference, 0.1);

    SceneData edited = scene;
    const std::vector<NodeId> objects = index.objects().toVector();
    for (const std::size_t count : {std::size_t{1}, objects.size()}) {
        for (const NodeId id : std::span(objects).first(count)) {
            edited.locals[id].translation.y += 1;
        }
        const SceneIndex moved{Scene(edited)};
        renderer.setScene(moved);
        const double after = bestOf(1, [&] { counts = GlSpy::during([&] { renderer.paint(target.handle(), true); }); });
        row("The frame after moving " + std::to_string(count) + ": " + std::to_string(counts.bytes) + " bytes", after);
    }
}

void countPicture() {
    const SceneIndex index{Scene(test::terrainTiles(20'000))};
    QOffscreenSurface surface;
    QOpenGLContext context;
    require(test::makeCurrent(context, surface), "a context");
    Renderer renderer(index, {}, GlSpy::spyOn(resolveWithQt, {"A card"}));
    test::paintInFull(renderer, {viewOf(index, 0)});
    std::cout << "\nThe finished picture of 20,000 distinct meshes, from nothing: " << GlSpy::counts.draws
              << " draws and " << GlSpy::counts.calls << " calls\n";
}

} // namespace
} // namespace lariat::bench

int main(int argc, char** argv) {
    using namespace lariat::bench;
    qputenv("GALLIUM_NOOP", "1");
    qputenv("GALLIUM_THREAD", "0"); // so that all is on one clock. Mesa 22 also crashes with the two together
    const QGuiApplication application(argc, argv);
    heading("Drawing, on a driver that does nothing");
    timeFrames("50,000 distinct meshes", makePlant({.objects = 50'000, .meshes = 50'000}));
    timeFrames("a million objects", makePlant({.objects = 1'000'000}));
    countPicture();
    return 0;
}
