#include "app/view/mark_painter.h"

#include "app/ui/theme.h"
#include "app/view/gestures/gesture.h"
#include "core/spatial/snap/readings.h"

#include <QPainterPath>

#include <numbers>

namespace lariat {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double lineWidth = 1.6;
constexpr double platePadding = 6;
constexpr double partSpacing = 10;

Vec2 toVec2(const QPointF& point) {
    return {point.x(), point.y()};
}

/// Of length one. Upward for a line that has no length.
Vec2 directionOf(const QLineF& line) {
    return line.length() > 1e-3 ? Vec2(line.dx(), line.dy()) / line.length() : Vec2(0, -1);
}

/// The texts of the parts along X, Y and Z, unless the reading says it all.
QStringList partTexts(const Measurement& measurement, const SceneFrame& frame) {
    const std::optional<Vec3> parts = partsOf(measurement, frame);
    QStringList texts;
    for (int axis = 0; axis < 3 && parts && measurement.value() > 0; ++axis) {
        texts << QChar('X' + axis) + (' ' + formatMeasured((*parts)[axis], measurement.value(), frame.unit));
    }
    return texts;
}

} // namespace

MarkPainter::MarkPainter(QPainter& painter, const View& view, const SceneFrame& frame)
    : painter_(painter), view_(view), frame_(frame), frustum_(view.frustum(view.screen())) {
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing);
}

MarkPainter::~MarkPainter() {
    painter_.restore();
}

void MarkPainter::measurements(std::span<const Measurement> measurements, const QColor& colour) {
    std::vector<std::pair<const Measurement*, Stand>> readings;
    for (const Measurement& each : measurements.last(std::min(measurements.size(), mostMeasurements))) {
        const std::optional<Stand> stand = each.kind == Measurement::Angle      ? angle(each, colour)
                                           : each.kind == Measurement::Diameter ? diameter(each, colour)
                                                                                : span(each, colour);
        if (stand) {
            readings.emplace_back(&each, *stand);
        }
    }
    for (const auto& [measurement, stand] : readings) {
        reading(*measurement, stand, colour);
    }
}

std::optional<MarkPainter::Stand> MarkPainter::span(const Measurement& measurement, const QColor& colour) {
    const Vec3& from = measurement.points[0];
    const Vec3& to = measurement.points[1];
    Vec3 corner = from;
    for (const int axis : {0, 2, 1}) { // along the ground, and then up
        const Vec3 before = corner;
        corner[axis] = to[axis];
        if (glm::distance(before, corner) < measurement.value() * 0.9999) {
            line(std::array{before, corner}, QPen(theme::axes.at(frame_.axisAlong(axis)), 1.2, Qt::DashLine));
        }
    }
    line(std::array{from, to}, QPen(colour, lineWidth));
    dot(from, colour);
    dot(to, colour);
    const std::optional<QLineF> seen = onScreen(from, to);
    if (!seen) {
        return std::nullopt;
    }
    const Vec2 across = directionOf(seen->normalVector());
    return Stand{toVec2(seen->center()), across.y > 0 ? -across : across};
}

std::optional<MarkPainter::Stand> MarkPainter::angle(const Measurement& measurement, const QColor& colour) {
    constexpr double arcPixels = 36;
    const auto& [first, corner, last] = measurement.points;
    const double radius = std::min({arcPixels * std::abs(view_.pixelSize(view_.depth(corner))),
                                    glm::distance(first, corner), glm::distance(last, corner)});
    const Vec3 from = unitOr(first - corner, Vec3(0.0));
    const Vec3 quarter = unitOr(last - corner - from * glm::dot(last - corner, from), Vec3(0.0));
    line(measurement.points, QPen(colour, lineWidth));
    arc(corner, from * radius, quarter * radius, glm::radians(measurement.value()), QPen(colour, 1.2));
    for (const Vec3& point : measurement.points) {
        dot(point, colour);
    }
    const std::optional<QPointF> at = onScreen(corner);
    const std::optional<QLineF> outward = onScreen(corner + (from + unitOr(last - corner, from)) * radius, corner);
    return at && outward ? std::optional(Stand{toVec2(*at), directionOf(*outward)}) : std::nullopt;
}

std::optional<MarkPainter::Stand> MarkPainter::diameter(const Measurement& measurement, const QColor& colour) {
    const auto& [centre, rim, further] = measurement.points;
    const Vec3 opposite = centre - (rim - centre);
    arc(centre, rim - centre, further - centre, fullTurn, QPen(colour, lineWidth));
    line(std::array{rim, opposite}, QPen(colour, 1.2));
    dot(centre, colour);
    const std::optional<QLineF> seen = onScreen(rim, opposite);
    if (!seen) {
        return std::nullopt;
    }
    const QLineF upward = seen->dy() < 0 ? *seen : QLineF(seen->p2(), seen->p1());
    return Stand{toVec2(upward.p2()), directionOf(upward)};
}

void MarkPainter::reading(const Measurement& measurement, const Stand& stand, const QColor& colour) {
    const QFontMetricsF metrics(painter_.font());
    const QString value = readingOf(measurement, frame_.unit);
    const QStringList parts = partTexts(measurement, frame_);
    double partsWidth = -partSpacing;
    for (const QString& part : parts) {
        partsWidth += metrics.horizontalAdvance(part) + partSpacing;
    }
    QRectF plate(0, 0, std::max(metrics.horizontalAdvance(value), partsWidth) + 2 * platePadding,
                 metrics.height() * (parts.empty() ? 1 : 2) + platePadding);
    const Vec2 half(plate.width() / 2, plate.height() / 2);
    const Vec2 centre = stand.at + stand.away * (10 + glm::dot(glm::abs(stand.away), half));
    plate.moveCenter(toPoint(glm::max(glm::min(centre, view_.size() - half - 2.0), half + 2.0)));
    const auto covers = [&](const QRectF& other) { return other.intersects(plate); };
    for (int step = 0; step < 8 && std::ranges::any_of(plates_, covers); ++step) {
        plate.translate(0, (metrics.height() + platePadding) * (centre.y < view_.size().y / 2 ? 1 : -1));
    }
    plates_.push_back(plate);

    const QPointF at = toPoint(stand.at);
    painter_.setPen(QPen(theme::faded(colour, 150), 1));
    painter_.drawLine(
        at, QPointF(std::clamp(at.x(), plate.left(), plate.right()), std::clamp(at.y(), plate.top(), plate.bottom())));
    painter_.setBrush(theme::faded(theme::well, 235));
    painter_.drawRoundedRect(plate, 4, 4);
    painter_.setPen(colour);
    QPointF pen(plate.left() + platePadding, plate.top() + platePadding / 2 + metrics.ascent());
    painter_.drawText(QPointF(plate.center().x() - metrics.horizontalAdvance(value) / 2, pen.y()), value);
    pen.ry() += metrics.height();
    for (int axis = 0; axis < parts.size(); ++axis) {
        painter_.setPen(theme::axes.at(axis).lighter(115));
        painter_.drawText(pen, parts[axis]);
        pen.rx() += metrics.horizontalAdvance(parts[axis]) + partSpacing;
    }
}

void MarkPainter::snap(const Snap& snap, const QColor& colour) {
    const std::optional<QPointF> at = onScreen(snap.point);
    if (!at) {
        return;
    }
    const QPen pen(colour, lineWidth);
    QPainterPath sign;
    if (snap.kind == Snap::Vertex) {
        sign.addRect(-5, -5, 10, 10);
    } else if (snap.kind == Snap::Midpoint) {
        sign.addPolygon(toPolygon({{0, -7}, {7, 5}, {-7, 5}, {0, -7}}));
    } else if (snap.kind == Snap::Edge) {
        sign.addPolygon(toPolygon({{0, -6}, {6, 0}, {0, 6}, {-6, 0}, {0, -6}}));
    } else if (snap.kind == Snap::Centre) {
        sign.addEllipse(QPointF(), 6, 6);
        sign.addPolygon(toPolygon({{-9, 0}, {9, 0}}));
        sign.addPolygon(toPolygon({{0, -9}, {0, 9}}));
    } else if (snap.normal != Vec3(0.0)) { // a ring that lies on the face
        const Vec3 across = perpendicularTo(snap.normal) * (10 * view_.pixelSize(view_.depth(snap.point)));
        arc(snap.point, across, glm::cross(snap.normal, across), fullTurn, pen);
        dot(snap.point, colour);
    }
    stroke(sign.translated(*at), pen);
}

void MarkPainter::pivot(const Vec3& point, const std::optional<Vec3>& owner) {
    if (owner) {
        line(std::array{point, *owner}, QPen(theme::text, 1, Qt::DashLine));
    }
    if (const std::optional<QPointF> at = onScreen(point)) {
        const QRectF disc(*at - QPointF(4.5, 4.5), QSizeF(9, 9));
        constexpr int quarter = 90 * 16;
        painter_.setPen(QPen(theme::well, 1.2));
        painter_.setBrush(Qt::white);
        painter_.drawEllipse(disc);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(theme::well);
        painter_.drawPie(disc, 0, quarter);
        painter_.drawPie(disc, 2 * quarter, quarter);
    }
}

void MarkPainter::place(const Vec3& point) {
    if (const std::optional<QPointF> at = onScreen(point)) {
        QPainterPath ring;
        ring.addEllipse(*at, 15, 15);
        stroke(ring, QPen(Qt::white, 2));
        dot(point, Qt::white);
    }
}

void MarkPainter::dots(std::span<const Vec3> points, const QColor& colour) {
    constexpr int cell = 4; // pixels, which have one dot at most
    const glm::ivec2 cells = glm::ivec2(view_.size()) / cell + 1;
    std::vector<bool> taken(static_cast<std::size_t>(cells.x) * cells.y);
    QPixmap dot(18, 18);
    dot.setDevicePixelRatio(2);
    dot.fill(Qt::transparent);
    {
        QPainter stamp(&dot);
        stamp.setRenderHint(QPainter::Antialiasing);
        stamp.setPen(theme::well);
        stamp.setBrush(colour);
        stamp.drawEllipse(QPointF(4.5, 4.5), 3.5, 3.5);
    }
    std::vector<QPainter::PixmapFragment> fragments;
    for (const Vec3& point : points) {
        if (const Vec2 pixel = view_.project(point); view_.depth(point) > 0 && view_.screen().contains(pixel)) {
            const glm::ivec2 at = glm::ivec2(pixel) / cell;
            if (const std::size_t place = static_cast<std::size_t>(at.y) * cells.x + at.x; !taken[place]) {
                taken[place] = true;
                fragments.push_back(QPainter::PixmapFragment::create({pixel.x, pixel.y}, dot.rect(), 0.5, 0.5));
            }
        }
    }
    painter_.drawPixmapFragments(fragments.data(), static_cast<int>(fragments.size()), dot);
}

std::optional<QPointF> MarkPainter::onScreen(const Vec3& point) const {
    const std::optional<QLineF> seen = onScreen(point, point);
    return seen ? std::optional(seen->p1()) : std::nullopt;
}

// Only the four sides cut. The near and the far plane are fitted to the scene, which a measurement may have outlived.
std::optional<QLineF> MarkPainter::onScreen(const Vec3& from, const Vec3& to) const {
    Ray ray{from, to - from, 0, 1};
    for (const Plane& side : std::span(frustum_).first(4)) {
        ray.clip(side);
    }
    if (ray.start > ray.end) {
        return std::nullopt;
    }
    const Vec2 start = view_.project(ray.at(ray.start));
    const Vec2 end = view_.project(ray.at(ray.end));
    const Rect nearScreen{Vec2(-1.0), view_.size() + 1.0}; // a segment through the eye lands anywhere
    return nearScreen.contains(start) && nearScreen.contains(end) ? std::optional(QLineF(toPoint(start), toPoint(end)))
                                                                  : std::nullopt;
}

void MarkPainter::stroke(const QPainterPath& path, const QPen& pen) {
    painter_.strokePath(path, QPen(theme::faded(theme::well, 170), pen.widthF() + 2));
    painter_.strokePath(path, pen);
}

void MarkPainter::line(std::span<const Vec3> points, const QPen& pen) {
    QPainterPath path;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (const std::optional<QLineF> seen = onScreen(points[i - 1], points[i])) {
            if (path.isEmpty() || QLineF(path.currentPosition(), seen->p1()).length() > 0.01) {
                path.moveTo(seen->p1());
            }
            path.lineTo(seen->p2());
        }
    }
    stroke(path, pen);
}

void MarkPainter::arc(const Vec3& centre, const Vec3& from, const Vec3& quarter, double radians, const QPen& pen) {
    constexpr int steps = 72;
    std::vector<Vec3> points;
    for (int step = 0; step <= steps; ++step) {
        const double turned = radians * step / steps;
        points.push_back(centre + from * std::cos(turned) + quarter * std::sin(turned));
    }
    line(points, pen);
}

void MarkPainter::dot(const Vec3& point, const QColor& colour) {
    if (const std::optional<QPointF> at = onScreen(point)) {
        painter_.setPen(QPen(theme::well, 1));
        painter_.setBrush(colour);
        painter_.drawEllipse(*at, 3, 3);
    }
}

} // namespace lariat
