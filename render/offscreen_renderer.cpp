#include "render/offscreen_renderer.h"

#include "core/base/error.h"
#include "render/gl/headless_context.h"
#include "render/passes/post_processor.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>

namespace lariat {
namespace {

/// Takes slices of `work` until it is done. It makes up the progress from `from` to `to`.
template <class Work>
void complete(Work& work, Gl& gl, Progress& progress, double from, double to) {
    for (Slice slice = work.step(); slice != Slice::Done; slice = work.step()) {
        checkDriver(gl);
        progress.report(glm::mix(from, to, work.fraction()));
        if (slice == Slice::Waiting) {
            QThread::msleep(5);
        }
    }
}

QImage readBack(Gl& gl, const RenderTarget& target, bool transparent) {
    QImage image(target.size.x, target.size.y,
                 transparent ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBX8888);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    target.framebuffer.bind();
    for (int row = 0; row < target.size.y; ++row) { // OpenGL counts them from the bottom
        gl.glReadPixels(0, row, target.size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.scanLine(target.size.y - 1 - row));
    }
    checkDriver(gl);
    return image;
}

/// It makes up the progress from `from` to `to`.
QImage drawShot(RenderContext& context, LayerStack& layers, PostProcessor& postProcessor, const SceneIndex& index,
                const OffscreenRenderer::Shot& shot, Progress& progress, double from, double to) {
    const Look& look = shot.look;
    const Layering layering(shot.appearance);
    for (context.update(index, layering); context.working(); context.collect()) {
        context.mainScene().rank();
        if (!shot.objects) {
            context.meshes.beginRound();
            context.mainScene().prefetch(std::numeric_limits<std::size_t>::max());
        }
        progress.report(from);
        QThread::msleep(5);
    }
    layers.set(layering.withPhantoms(index, shot.objects ? *shot.objects : index.scene().shown()));
    Look fine = look;
    fine.view = layering.withRoomForPhantoms(look.view, index);
    context.caps.prepare(index, fine);

    constexpr double longestOccluderSide = 2048;
    Look coarse = fine;
    coarse.pixelRatio =
        std::min(fine.pixelRatio, longestOccluderSide / std::max(look.view.size().x, look.view.size().y));
    GBuffer whole(context.gl, coarse.deviceSize(), false);
    FullDrawing drawing(context, layers, {{Pass::Solid}}, coarse, whole);
    const double between = glm::mix(from, to, 0.2);
    complete(drawing, context.gl, progress, from, between);

    postProcessor.beginFine(layers, whole, fine, layering.hasGhosts());
    complete(postProcessor, context.gl, progress, between, to);
    return readBack(context.gl, postProcessor.result(), look.finish.backdrop == Backdrop::None);
}

} // namespace

OffscreenRenderer::OffscreenRenderer() {
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) != nullptr) {
        surface_ = {new QOffscreenSurface, [](QOffscreenSurface* surface) { surface->deleteLater(); }};
        surface_->setFormat(contextFormat());
        surface_->create();
    }
}

QImage OffscreenRenderer::take(const SceneIndex& index, const Look& look, const Appearance& appearance,
                               Progress& progress, QStringList& warnings) const {
    QImage picture;
    takeSeries(
        index, 1, [&](std::size_t) { return Shot{look, appearance}; },
        [&](QImage taken) { picture = std::move(taken); }, progress, warnings);
    return picture;
}

void OffscreenRenderer::takeSeries(const SceneIndex& index, std::size_t count,
                                   const std::function<Shot(std::size_t)>& shotAt,
                                   const std::function<void(QImage)>& deliver, Progress& progress,
                                   QStringList& warnings) const {
    std::optional<QOpenGLContext> onDisplay;
    std::optional<HeadlessContext> headless;
    if (surface_) {
        onDisplay.emplace().setFormat(contextFormat());
        if (!onDisplay->create() || !onDisplay->makeCurrent(surface_.get())) {
            throw Error(needsOpenGl());
        }
    } else {
        headless.emplace();
    }
    RenderContext context({}, headless ? HeadlessContext::resolve : resolveWithQt);
    LayerStack layers(context);
    PostProcessor postProcessor(context);
    const auto share = [&](std::size_t done) { return static_cast<double>(done) / static_cast<double>(count); };
    for (std::size_t i = 0; i < count; ++i) {
        deliver(drawShot(context, layers, postProcessor, index, shotAt(i), progress, share(i), share(i + 1)));
    }
    warnings += context.textures.takeWarnings();
}

} // namespace lariat
