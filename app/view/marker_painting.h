#pragma once

#include "app/editor/editor.h"

#include <QPainter>

namespace lariat {

/// Of the badge that stands for a marker, in pixels.
inline constexpr double markerRadius = 11;

/// A badge with the marker's icon, and the way that it shines or looks. `lit` is the colour of one that is selected or
/// pointed at, which shows its whole cone.
void paintMarker(QPainter& painter, const View& view, const Components& marker, const Affine& world,
                 const std::optional<QColor>& lit);

/// All that are shown. Nothing covers them.
void paintMarkers(QPainter& painter, Editor& editor);

} // namespace lariat
