#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"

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

/// Where the gizmo stands, and how it is turned.
struct GizmoPose {
    Vec3 pivot;
    Mat3 axes;
    bool own = false; ///< it turns and scales each node about that node's pivot, wherever it stands itself
    /// Its X, Y and Z along the world's axes or the node's own, in which steps are stated. `axes` include this.
    Mat3 labelling{1.0};
};

/// What the gizmo and the marks of the pivots need to know of the selection.
struct SelectedPivots {
    static constexpr std::size_t mostMarked = 10;

    SelectedPivots(const Scene& scene, const NodeSet& selection, const Settings& settings);

    std::vector<Vec3> points;       ///< of its topmost nodes, if there are no more than `mostMarked`
    std::optional<GizmoPose> first; ///< at the first node's, along the frame's axes or that node's. Empty with no gizmo
    Vec3 centre{0.0};               ///< of the selection's bounds, if there is a gizmo

    /// At the first pivot if that counts and is in view, or else at the centre.
    [[nodiscard]] std::optional<GizmoPose> gizmoPose(const View& view) const;
};

/// Leaves out the handles that are seen end on, and so could not be dragged.
[[nodiscard]] std::vector<Handle> gizmoHandles(ToolKind tool, const GizmoPose& pose, const View& view);

/// All that can be grabbed in the viewport: the gizmo and the section box's knobs.
class Handles : public QObject {
public:
    explicit Handles(Editor& editor);

    [[nodiscard]] const SelectedPivots& pivots();
    [[nodiscard]] std::vector<Handle> all();
    [[nodiscard]] std::optional<Handle> at(const Vec2& pixel);
    /// Null for the gizmo while a job runs, since the scene is about to change.
    [[nodiscard]] std::unique_ptr<Gesture> drag(const Handle& handle, const Vec2& start);

private:
    Editor& editor_;
    std::optional<SelectedPivots> pivots_; ///< worked out when they are needed
};

} // namespace lariat
