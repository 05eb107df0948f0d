#pragma once

#include "app/view/gestures/gesture.h"
#include "core/math/camera.h"

namespace lariat {

/// The small axes in the viewport's corner. `pointer` lights up the one under it.
void paintAxisWidget(QPainter& painter, const View& view, const Vec2& pointer);

/// The direction of the axis end under `pixel`, if any.
[[nodiscard]] std::optional<Vec3> axisWidgetEndAt(const View& view, const Vec2& pixel);

} // namespace lariat
