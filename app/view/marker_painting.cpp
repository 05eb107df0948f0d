#include "app/view/marker_painting.h"

#include "app/ui/theme.h"
#include "app/view/gestures/gesture.h"
#include "app/view/mark_painter.h"
#include "core/spatial/region/volume.h"

#include <QPixmapCache>

namespace lariat {
namespace {

void paintDirection(MarkPainter& marks, const Components& marker, const Vec3& from, const Mat3& axes, bool whole,
                    const QPen& pen) {
    if (marker.camera) {
        const SceneCamera& camera = *marker.camera;
        const double height = camera.orthographic ? 0.3 : std::min(std::tan(camera.fov / 2), 1.5);
        const double width = height * (camera.aspect > 0 ? std::min(camera.aspect, 3.0) : 1.5);
        const auto corner = [&](double x, double y) { return from + axes * Vec3(x * width, y * height, -1); };
        marks.line(std::array{from, corner(1, 1), corner(-1, 1), from, corner(1, -1), corner(-1, -1), from}, pen);
        marks.line(std::array{corner(1, -1), corner(1, 1), corner(0, 1.5), corner(-1, 1), corner(-1, -1)}, pen);
    } else if (marker.light && marker.light->kind != Light::Point) {
        marks.line(std::array{from, from - axes[2]}, pen);
        if (whole && marker.light->kind == Light::Spot) {
            const Vec3 centre = from - axes[2] * std::cos(marker.light->outerCone);
            const Mat3 rim = axes * std::sin(marker.light->outerCone);
            marks.arc(centre, rim[0], rim[1], 2 * std::numbers::pi, pen);
            marks.line(std::array{centre + rim[0], from, centre - rim[0]}, pen);
            marks.line(std::array{centre + rim[1], from, centre - rim[1]}, pen);
        }
    }
}

QPixmap iconOf(const Components& marker, double pixelRatio) {
    const QString key = kindOfMarker(marker) + '@' + QString::number(pixelRatio);
    QPixmap icon;
    if (!QPixmapCache::find(key, &icon)) {
        icon = theme::icon(kindOfMarker(marker)).pixmap(QSize(16, 16), pixelRatio);
        QPixmapCache::insert(key, icon);
    }
    return icon;
}

QColor tintOf(const Components& marker) {
    return marker.light ? QColor(hexColour(marker.light->colour)) : theme::dimText;
}

} // namespace

void paintMarker(QPainter& painter, const View& view, const Components& marker, const Affine& world,
                 const std::optional<QColor>& lit) {
    const double reachPixels = lit ? 70 : 36;
    const QPen pen(lit.value_or(tintOf(marker)), lit ? 1.8 : 1.2);
    MarkPainter marks(painter, view);
    const std::optional<QPointF> at = marks.onScreen(world.translation);
    if (!at) {
        return;
    }
    const Mat3 axes(unitOr(world.linear[0], unitAxis(0)), unitOr(world.linear[1], unitAxis(1)),
                    unitOr(world.linear[2], unitAxis(2)));
    paintDirection(marks, marker, world.translation, axes * reachPixels * view.pixelSize(view.depth(world.translation)),
                   lit.has_value(), pen);
    painter.setPen(pen);
    painter.setBrush(theme::faded(theme::well, 215));
    painter.drawEllipse(*at, markerRadius, markerRadius);
    painter.drawPixmap(*at - QPointF(8, 8), iconOf(marker, painter.device()->devicePixelRatio()));
}

void paintMarkers(QPainter& painter, Editor& editor) {
    constexpr std::size_t mostBadges = 300; // more would hide the scene, and hold up the frame
    const Scene& scene = editor.viewState().scene();
    if (!editor.settings().markers || scene.markers().empty()) {
        return;
    }
    const View view = editor.viewState().view();
    const Volume inView(view, view.screen(), editor.viewState().section());
    const Highlights& highlights = editor.highlights();
    const NodeSet next = highlights.preview().value_or(editor.selection());
    const auto worldOf = [&](NodeId id) {
        const std::optional<Motion>& motion = highlights.motion();
        return motion && motion->markers.contains(id) ? motion->change(id) * scene.world(id) : scene.world(id);
    };
    const auto litOf = [&](NodeId id) -> std::optional<QColor> {
        if (editor.selection().contains(id)) {
            return next.contains(id) ? theme::selected : theme::leaving;
        }
        return next.contains(id) || highlights.hovered().contains(id) ? std::optional(theme::adding) : std::nullopt;
    };

    std::vector<std::pair<double, NodeId>> seen;
    for (const NodeId id : scene.markers() & scene.shown()) {
        if (const Vec3 point = worldOf(id).translation; inView.contains(point)) {
            seen.emplace_back(view.depth(point), id);
        }
    }
    const auto badges = seen.begin() + static_cast<std::ptrdiff_t>(std::min(seen.size(), mostBadges));
    std::ranges::partial_sort(seen, badges);
    for (const auto& [depth, id] : std::span(badges, seen.end())) {
        const QPoint at = toPoint(view.project(worldOf(id).translation)).toPoint();
        painter.fillRect(at.x() - 1, at.y() - 1, 3, 3, litOf(id).value_or(theme::dimText));
    }
    for (const auto& [depth, id] : std::span(seen.begin(), badges) | std::views::reverse) {
        paintMarker(painter, view, scene.components(id), worldOf(id), litOf(id));
    }
}

} // namespace lariat
