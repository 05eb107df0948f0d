#pragma once

#include "app/view/gestures/gesture.h"
#include "core/math/camera.h"
#include "core/math/scene_frame.h"

#include <QWidget>

namespace lariat {

/// The small axes in the viewport's corner. `pointer` lights up the one under it.
void paintAxisWidget(QPainter& painter, const View& view, const SceneFrame& frame, const Vec2& pointer);

/// The direction of the axis end under `pixel`, if any.
[[nodiscard]] std::optional<Vec3> axisWidgetEndAt(const View& view, const SceneFrame& frame, const Vec2& pixel);

class Editor;
class Viewport;

/// What Qt paints over the canvas: measurements, the gesture, the handles, the axes and a label. Its raster engine
/// gives them smooth edges and text.
class Overlay : public QWidget {
    Q_OBJECT

public:
    Overlay(Editor& editor, Viewport& viewport);

    /// Covers the canvas, and says why. `retry` may be null.
    void showFailure(const QString& reason, QAction* retry);
    void hideFailure();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Editor& editor_;
    Viewport& viewport_;
    QWidget* failure_ = nullptr;
};

} // namespace lariat
