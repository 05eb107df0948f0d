#pragma once

#include "core/base/units.h"
#include "core/math/scene_frame.h"
#include "core/spatial/snap/snap.h"

#include <QPainter>

namespace lariat {

/// Paints measurements, snaps and marked places over a picture of the scene. Nothing covers them.
class MarkPainter {
public:
    /// Of more measurements than this, the earlier ones are not painted.
    static constexpr std::size_t mostMeasurements = 500;

    MarkPainter(QPainter& painter, const View& view, const SceneFrame& frame = {});
    MarkPainter(const MarkPainter&) = delete;
    MarkPainter& operator=(const MarkPainter&) = delete;
    ~MarkPainter();

    /// Each with its reading, which steps aside for those of the others.
    void measurements(std::span<const Measurement> measurements, const QColor& colour);
    /// Each kind has a sign of its own.
    void snap(const Snap& snap, const QColor& colour);
    void place(const Vec3& point);
    /// However many there are, it takes no longer than for a screen full.
    void dots(std::span<const Vec3> points, const QColor& colour);
    /// What of it is in view.
    void line(std::span<const Vec3> points, const QPen& pen);
    /// From `centre + from` toward `centre + quarter`.
    void arc(const Vec3& centre, const Vec3& from, const Vec3& quarter, double radians, const QPen& pen);
    [[nodiscard]] std::optional<QPointF> onScreen(const Vec3& point) const;
    /// With a dashed line to `owner`, if given.
    void pivot(const Vec3& point, const std::optional<Vec3>& owner = {});

private:
    /// A reading stands off `at` in the direction `away`, so as not to cover what it measures.
    struct Stand {
        Vec2 at;
        Vec2 away;
    };

    /// Each of these three returns where the reading belongs, if that is in view.
    std::optional<Stand> span(const Measurement& measurement, const QColor& colour);
    std::optional<Stand> angle(const Measurement& measurement, const QColor& colour);
    std::optional<Stand> diameter(const Measurement& measurement, const QColor& colour);
    void reading(const Measurement& measurement, const Stand& stand, const QColor& colour);

    /// The part of a segment that is in view.
    [[nodiscard]] std::optional<QLineF> onScreen(const Vec3& from, const Vec3& to) const;
    /// Strokes with a dark edge, so that it shows on any ground.
    void stroke(const QPainterPath& path, const QPen& pen);
    void dot(const Vec3& point, const QColor& colour);

    QPainter& painter_;
    View view_;
    SceneFrame frame_;
    std::array<Plane, 6> frustum_;
    std::vector<QRectF> plates_;
};

} // namespace lariat
