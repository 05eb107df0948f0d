#include "render/offscreen_renderer.h"

#include "core/base/error.h"
#include "render/post_processor.h"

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

} // namespace

OffscreenRenderer::OffscreenRenderer()
    : surface_(new QOffscreenSurface, [](QOffscreenSurface* surface) { surface->deleteLater(); }) {
    surface_->setFormat(contextFormat());
    surface_->create();
}

QImage OffscreenRenderer::take(const SceneIndex& index, const Look& look, const Appearance& appearance,
                               Progress& progress, QStringList& warnings) const {
    QOpenGLContext openGl;
    openGl.setFormat(contextFormat());
    if (!openGl.create() || !openGl.makeCurrent(surface_.get())) {
        throw Error(needsOpenGl());
    }
    RenderContext context;
    const Layering layering(appearance);
    const DrawRequest request{layering.withPhantoms(index, index.scene().shown())};
    Look fine = look;
    fine.view = layering.withRoomForPhantoms(look.view, index);
    context.caps.prepare(index, fine);

    constexpr double longestOccluderSide = 2048;
    Look coarse = fine;
    coarse.pixelRatio =
        std::min(fine.pixelRatio, longestOccluderSide / std::max(look.view.size().x, look.view.size().y));
    GBuffer whole(context.gl, coarse.deviceSize(), false);
    const DrawRequest opaque{request.layers, {Pass::Solid}};
    FullDrawing drawing(context, opaque, coarse, whole);
    complete(drawing, context.gl, progress, 0, 0.2);

    PostProcessor postProcessor(context);
    postProcessor.beginFine(request, whole, fine, layering.hasGhosts());
    complete(postProcessor, context.gl, progress, 0.2, 1);
    warnings += context.cache.takeWarnings();
    return readBack(context.gl, postProcessor.result(), look.finish.backdrop == Backdrop::None);
}

} // namespace lariat
