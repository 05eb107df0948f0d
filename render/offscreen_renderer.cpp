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

QImage readBack(Gl& gl, const Sheet& sheet, bool transparent) {
    QImage image(sheet.size.x, sheet.size.y,
                 transparent ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBX8888);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    sheet.target.bind();
    for (int row = 0; row < sheet.size.y; ++row) { // OpenGL counts them from the bottom
        gl.glReadPixels(0, row, sheet.size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.scanLine(sheet.size.y - 1 - row));
    }
    checkDriver(gl);
    return image;
}

} // namespace

Photographer::Photographer()
    : surface_(new QOffscreenSurface, [](QOffscreenSurface* surface) { surface->deleteLater(); }) {
    surface_->setFormat(contextFormat());
    surface_->create();
}

QImage Photographer::take(const SceneIndex& index, const Look& look, const Appearance& appearance, Progress& progress,
                          QStringList& warnings) const {
    QOpenGLContext context;
    context.setFormat(contextFormat());
    if (!context.create() || !context.makeCurrent(surface_.get())) {
        throw Error(needsOpenGl());
    }
    Workbench bench;
    const Layering layering(appearance);
    const Subject subject{layering.withPhantoms(index, index.scene().shown())};
    Look fine = look;
    fine.view = layering.withRoomForPhantoms(look.view, index);
    bench.caps.prepare(index, fine);

    constexpr double longestOccluderSide = 2048;
    Look coarse = fine;
    coarse.pixelRatio =
        std::min(fine.pixelRatio, longestOccluderSide / std::max(look.view.size().x, look.view.size().y));
    Picture whole(bench.gl, coarse.deviceSize(), false);
    const Subject opaque{subject.layers, {Pass::Solid}};
    FullDrawing drawing(bench, opaque, coarse, whole);
    complete(drawing, bench.gl, progress, 0, 0.2);

    Finisher finisher(bench);
    finisher.beginFine(subject, whole, fine, layering.hasGhosts());
    complete(finisher, bench.gl, progress, 0.2, 1);
    warnings += bench.cache.takeWarnings();
    return readBack(bench.gl, finisher.result(), look.finish.backdrop == Backdrop::None);
}

} // namespace lariat
