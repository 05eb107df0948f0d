#include "app/view/axis_widget.h"

#include "app/ui/theme.h"

#include <algorithm>

namespace lariat {
namespace {

constexpr double endRadius = 9;

struct AxisEnd {
    int axis;
    double sign;
    Vec2 position;
    double nearness;
};

Vec2 widgetCentre(const View& view) {
    return {view.size().x - 52, 52};
}

/// Farthest first.
std::vector<AxisEnd> axisEnds(const View& view) {
    std::vector<AxisEnd> ends;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {1.0, -1.0}) {
            const Vec3 seen = unitAxis(axis) * sign * view.axes();
            ends.push_back({axis, sign, widgetCentre(view) + Vec2(seen.x, -seen.y) * 32.0, seen.z});
        }
    }
    std::ranges::sort(ends, {}, &AxisEnd::nearness);
    return ends;
}

} // namespace

std::optional<Vec3> axisWidgetEndAt(const View& view, const Vec2& pixel) {
    std::optional<Vec3> direction;
    for (const AxisEnd& end : axisEnds(view)) {
        if (glm::distance(end.position, pixel) <= endRadius) {
            direction = unitAxis(end.axis) * end.sign;
        }
    }
    return direction;
}

void paintAxisWidget(QPainter& painter, const View& view, const Vec2& pointer) {
    painter.save();
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    const std::optional<Vec3> lit = axisWidgetEndAt(view, pointer);
    for (const AxisEnd& end : axisEnds(view)) {
        const QColor colour =
            lit == unitAxis(end.axis) * end.sign ? theme::selected.lighter(140) : theme::axes.at(end.axis);
        const QPointF centre = toPoint(end.position);
        painter.setPen(QPen(colour, end.sign > 0 ? 2 : 1));
        if (end.sign > 0) {
            painter.drawLine(toPoint(widgetCentre(view)), centre);
        }
        painter.setBrush(end.sign > 0 ? colour : theme::faded(colour, 60));
        painter.drawEllipse(centre, endRadius - 1.5, endRadius - 1.5);
        if (end.sign > 0) {
            painter.setPen(theme::well);
            painter.drawText(QRectF(centre - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter, QChar('X' + end.axis));
        }
    }
    painter.restore();
}

} // namespace lariat
