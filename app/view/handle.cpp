#include "app/view/handle.h"

#include "app/ui/theme.h"

#include <numbers>

namespace lariat {

bool Handle::actsAlong(int gizmoAxis) const {
    switch (kind) {
    case Axis:
        return gizmoAxis == axis;
    case Plane:
        return gizmoAxis != axis;
    default:
        return kind == Centre;
    }
}

double Handle::distanceTo(const Vec2& pixel) const {
    if (toPolygon(area).containsPoint(toPoint(pixel), Qt::OddEvenFill)) {
        return 0;
    }
    double nearest = infinity;
    for (const auto* points : {&line, &area}) {
        for (std::size_t i = 1; i < points->size(); ++i) {
            nearest = std::min(nearest, distanceToSegment((*points)[i - 1], (*points)[i], pixel));
        }
    }
    return nearest;
}

void Handle::paint(QPainter& painter, bool lit) const {
    const QColor ink = lit ? QColor(0xff, 0xf2, 0x9c) : colour;
    const QColor shadow(0, 0, 0, 130);
    for (const QPen& pen :
         {QPen(shadow, 4.5, Qt::SolidLine, Qt::RoundCap), QPen(ink, 2.5, Qt::SolidLine, Qt::RoundCap)}) {
        painter.setPen(pen);
        painter.drawPolyline(toPolygon(line));
    }
    painter.setPen(QPen(kind == Plane ? ink : shadow, 1));
    painter.setBrush(kind == Plane ? theme::faded(ink, 120) : ink);
    painter.drawPolygon(toPolygon(area));
}

const Handle* handleAt(std::span<const Handle> handles, const Vec2& pixel) {
    constexpr double reach = 7;
    const auto nearest =
        std::ranges::min_element(handles, {}, [&](const Handle& handle) { return handle.distanceTo(pixel); });
    return nearest != handles.end() && nearest->distanceTo(pixel) <= reach ? &*nearest : nullptr;
}

std::vector<Vec2> disc(const Vec2& centre, double radius, int corners) {
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
        const double angle = (2 * i + 1) * std::numbers::pi / corners;
        points.push_back(centre + Vec2(std::cos(angle), std::sin(angle)) * radius);
    }
    return points;
}

std::optional<Vec3> pointOnPlane(const View& view, const Vec2& pixel, const Vec3& point, const Vec3& normal) {
    const Ray ray = view.ray(pixel);
    const double rate = glm::dot(ray.direction, normal);
    if (std::abs(rate) <= 1e-4 * glm::length(normal)) {
        return std::nullopt;
    }
    const double t = glm::dot(point - ray.origin, normal) / rate;
    return t > 0 || view.camera().orthographic() ? std::optional(ray.at(t)) : std::nullopt;
}

std::optional<double> dragAlong(const View& view, const Vec2& from, const Vec2& to, const Vec3& point,
                                const Vec3& direction) {
    const Vec3 sight = view.ray(view.project(point)).direction;
    const Vec3 facing = sight - direction * glm::dot(sight, direction);
    const auto start = pointOnPlane(view, from, point, facing);
    const auto end = pointOnPlane(view, to, point, facing);
    return start && end ? std::optional(glm::dot(*end - *start, direction)) : std::nullopt;
}

} // namespace lariat
