#pragma once

#include "app/view/gestures/gesture.h"
#include "core/math/camera.h"

#include <span>

namespace lariat {

/// Something to grab in the viewport. It is laid out in pixels, so it has the same size at any zoom.
struct Handle {
    enum Kind { Axis, Plane, Centre, Ring, Side, Hinge };

    Kind kind;
    int axis; ///< along an `Axis` or a `Hinge`, across a `Plane` or a `Ring`; for a `Side`, its number in `planesOf`
    QColor colour;
    std::vector<Vec2> line{};
    std::vector<Vec2> area{};

    /// Whether dragging it moves or scales along one of the gizmo's axes.
    [[nodiscard]] bool actsAlong(int gizmoAxis) const;
    [[nodiscard]] double distanceTo(const Vec2& pixel) const;
    void paint(QPainter& painter, bool lit) const;
};

/// The handle that a press at `pixel` would grab, or null.
[[nodiscard]] const Handle* handleAt(std::span<const Handle> handles, const Vec2& pixel);

/// A regular polygon on the screen.
[[nodiscard]] std::vector<Vec2> disc(const Vec2& centre, double radius, int corners = 20);

/// Where the ray through `pixel` meets the plane through `point`, if in front of the eye.
[[nodiscard]] std::optional<Vec3> pointOnPlane(const View& view, const Vec2& pixel, const Vec3& point,
                                               const Vec3& normal);

/// How far along the line through `point` a drag from one pixel to another goes. `direction` has length one.
[[nodiscard]] std::optional<double> dragAlong(const View& view, const Vec2& from, const Vec2& to, const Vec3& point,
                                              const Vec3& direction);

} // namespace lariat
