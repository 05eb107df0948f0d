#pragma once

#include "render/gl/gl.h"
#include "render/renderer.h"
#include "tests/support/colours.h"
#include "tests/support/keep_driver_loaded.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QThread>

namespace lariat::test {

[[nodiscard]] inline bool makeCurrent(QOpenGLContext& context, QOffscreenSurface& surface) {
    context.setFormat(contextFormat());
    surface.setFormat(contextFormat());
    surface.create();
    return context.create() && context.makeCurrent(&surface);
}

inline const Look smallLook{View({.eye = {0, 0, 9}, .nearDepth = 1, .farDepth = 30}, {160, 120})};

/// Turned boxes that are red, green or blue by their id.
inline SceneData colouredBoxes(int count, double side) {
    Random random(1);
    SceneData scene;
    for (int i = 0; i < count; ++i) {
        addObject(scene, "Box", boxMesh(Vec3(side)), {random.rotation(), random.point(3)});
        scene.materials[i].colour = glm::vec4(unitAxis(i % 3), 1);
    }
    return scene;
}

inline QImage paintOnce(Renderer& renderer, const Look& look) {
    QOpenGLFramebufferObject target(look.deviceSize().x, look.deviceSize().y);
    renderer.setLook(look);
    renderer.setGuides({.grid = false});
    renderer.paint(target.handle(), false);
    return target.toImage();
}

inline QImage paintInFull(Renderer& renderer, const Look& look = smallLook) {
    QImage picture = paintOnce(renderer, look);
    while (!renderer.finished()) {
        const Renderer::Refinement outcome = renderer.refine();
        if (outcome == Renderer::Refinement::ReadyToPaint) {
            picture = paintOnce(renderer, look);
        }
        QThread::msleep(outcome == Renderer::Refinement::Waiting ? 2 : 0);
    }
    return picture;
}

/// As the window has it after a pause, with all prepared that later frames may need.
inline QImage paintAtRest(Renderer& renderer, const Look& look = smallLook) {
    QImage picture = paintInFull(renderer, look);
    while (const std::optional<Renderer::Refinement> outcome = renderer.prepareAhead()) {
        if (outcome == Renderer::Refinement::ReadyToPaint) {
            picture = paintInFull(renderer, look);
        }
        QThread::msleep(outcome == Renderer::Refinement::Waiting ? 2 : 0);
    }
    return picture;
}

/// By more than the eye would notice.
inline int differingPixels(const QImage& a, const QImage& b) {
    int count = 0;
    for (int i = 0; i < a.width() * a.height(); ++i) {
        const QPoint at(i % a.width(), i / a.width());
        const auto differsIn = [&](int (*channel)(QRgb)) {
            return std::abs(channel(a.pixel(at)) - channel(b.pixel(at))) > 12;
        };
        count += differsIn(qRed) || differsIn(qGreen) || differsIn(qBlue) ? 1 : 0;
    }
    return count;
}

} // namespace lariat::test
