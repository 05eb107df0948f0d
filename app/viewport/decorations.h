#pragma once

#include "app/viewport/gesture.h"
#include "core/geometry/camera.h"

namespace lariat {

/// The small axes in the viewport's corner. `pointer` lights up the one under it.
void paintAxisWidget(QPainter& painter, const View& view, const Vec2& pointer);

/// The direction of the axis end under `pixel`, if any.
[[nodiscard]] std::optional<Vec3> axisWidgetEndAt(const View& view, const Vec2& pixel);

/// A line of plain text beside the cursor, kept within `bounds`.
void paintLabel(QPainter& painter, const QString& text, const Vec2& cursor, const QRect& bounds);

/// A heading and a line or two in the middle of an empty viewport.
void paintNotice(QPainter& painter, const QRect& bounds, const QString& heading, const QString& text);

} // namespace lariat
