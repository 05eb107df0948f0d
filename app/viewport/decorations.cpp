#include "app/viewport/decorations.h"

#include "app/style/theme.h"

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
        const QColor colour = lit == unitAxis(end.axis) * end.sign ? QColor(Qt::white) : theme::axes.at(end.axis);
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

void paintLabel(QPainter& painter, const QString& text, const Vec2& cursor, const QRect& bounds) {
    const QString line = painter.fontMetrics().elidedText(text, Qt::ElideMiddle, bounds.width() / 2);
    QRectF box(toPoint(cursor + Vec2(14, 18)), painter.fontMetrics().size(Qt::TextSingleLine, line) + QSize(16, 8));
    box.moveTo(std::max(4.0, std::min(box.left(), bounds.width() - box.width() - 4)),
               std::max(4.0, std::min(box.top(), bounds.height() - box.height() - 4)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::well, 225));
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::text);
    painter.drawText(box, Qt::AlignCenter, line);
}

void paintNotice(QPainter& painter, const QRect& bounds, const QString& heading, const QString& text) {
    QRect card(0, 0, std::min(440, bounds.width() - 24), 220);
    card.moveCenter(bounds.center());
    painter.save();
    painter.setPen(QPen(theme::dimText, 1.2, Qt::DashLine));
    painter.setBrush(theme::faded(theme::well, 215));
    painter.drawRoundedRect(card, 14, 14);
    theme::icon("lariat").paint(&painter, QRect(card.center().x() - 28, card.top() + 24, 56, 56));
    painter.drawText(card.adjusted(24, 128, -24, -8), Qt::AlignHCenter | Qt::TextWordWrap, text);
    QFont large = painter.font();
    large.setPixelSize(19);
    painter.setFont(large);
    painter.setPen(theme::text);
    painter.drawText(card.adjusted(0, 92, 0, 0), Qt::AlignHCenter, heading);
    painter.restore();
}

} // namespace lariat
