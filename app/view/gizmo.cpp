#include "app/view/gizmo.h"

#include "app/ui/theme.h"
#include "core/math/decompose.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <numbers>

namespace lariat {
namespace {

constexpr double gizmoPixels = 88;

/// Lays out handles in the gizmo's own coordinates, in which its arms have length one.
class Layout {
public:
    Layout(const GizmoPose& pose, const View& view)
        : view_(view), place_{pose.axes * (view.pixelSize(view.depth(pose.pivot)) * gizmoPixels), pose.pivot},
          toEye_(glm::normalize(-view.ray(view.project(pose.pivot)).direction) * pose.axes) {}

    [[nodiscard]] Vec2 at(const Vec3& point) const { return view_.project(place_ * point); }
    [[nodiscard]] double facing(int axis) const { return std::abs(toEye_[axis]); }

    [[nodiscard]] Handle arm(int axis, bool arrow) const {
        const Vec2 tip = at(unitAxis(axis));
        const Vec2 along = glm::normalize(tip - at(Vec3(0.0)));
        const Vec2 across = Vec2(-along.y, along.x) * 5.5;
        return {Handle::Axis,
                axis,
                theme::axes.at(axis),
                {at(unitAxis(axis) * 0.16), tip},
                arrow ? std::vector<Vec2>{tip + along * 14.0, tip + across, tip - across} : disc(tip, 7.5, 4)};
    }

    [[nodiscard]] Handle square(int axis) const {
        const Vec3 u = unitAxis((axis + 1) % 3);
        const Vec3 v = unitAxis((axis + 2) % 3);
        return {Handle::Plane,
                axis,
                theme::axes.at(axis),
                {},
                {at((u + v) * 0.3), at(u * 0.52 + v * 0.3), at((u + v) * 0.52), at(u * 0.3 + v * 0.52)}};
    }

    /// Its near half, or all of it when it faces the eye.
    [[nodiscard]] Handle ring(int axis) const {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const double nearest = std::atan2(toEye_[v], toEye_[u]);
        const double sweep = std::numbers::pi * (facing(axis) > 0.9 ? 1 : 0.56);
        Handle handle{Handle::Ring, axis, theme::axes.at(axis)};
        for (int step = -24; step <= 24; ++step) {
            const double angle = nearest + sweep * step / 24;
            handle.line.push_back(at(unitAxis(u) * std::cos(angle) + unitAxis(v) * std::sin(angle)));
        }
        return handle;
    }

private:
    const View& view_;
    Affine place_;
    Vec3 toEye_;
};

} // namespace

SelectedPivots::SelectedPivots(const Scene& scene, const NodeSet& selection, const Settings& settings) {
    const bool hasGizmo = settings.hasGizmo();
    constexpr std::size_t quickToSort = 100'000; // so that a large marquee costs no more for its marks
    const std::vector<NodeId> tops =
        hasGizmo || selection.size() < quickToSort ? topmost(scene, selection) : std::vector<NodeId>();
    for (const NodeId id : tops.size() <= mostMarked ? tops : std::vector<NodeId>()) {
        points.push_back(scene.world(id).translation);
    }
    if (hasGizmo && !tops.empty()) {
        const Affine& world = scene.world(tops.front());
        first = {world.translation, settings.localAxes ? factorize(world.linear).rotation : Mat3(1.0),
                 settings.ownOrigins || tops.size() == 1};
        const Box bounds = tightBounds(scene, selection);
        centre = bounds.empty() ? first->pivot : bounds.centre();
    }
}

std::optional<GizmoPose> SelectedPivots::gizmoPose(const View& view) const {
    if (!first) {
        return std::nullopt;
    }
    const bool inView =
        view.depth(first->pivot) > view.camera().nearDepth && view.screen().contains(view.project(first->pivot));
    return GizmoPose{first->own && inView ? first->pivot : centre, first->axes, first->own};
}

std::vector<Handle> gizmoHandles(ToolKind tool, const GizmoPose& pose, const View& view) {
    if (!view.camera().orthographic() && view.depth(pose.pivot) <= view.camera().nearDepth) {
        return {};
    }
    const Layout layout(pose, view);
    const Vec2 centre = layout.at(Vec3(0.0));
    std::vector<Handle> handles;
    if (tool == ToolKind::Rotate) {
        handles.push_back({Handle::Centre, 0, theme::text, disc(centre, gizmoPixels + 16, 64)});
        handles.back().line.push_back(handles.back().line.front());
    } else {
        handles.push_back({Handle::Centre, 0, theme::text, {}, disc(centre, 7.5, tool == ToolKind::Move ? 20 : 4)});
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (tool == ToolKind::Rotate) {
            handles.push_back(layout.ring(axis));
            continue;
        }
        if (layout.facing(axis) > 0.2) {
            handles.push_back(layout.square(axis));
        }
        if (layout.facing(axis) < 0.98) {
            handles.push_back(layout.arm(axis, tool == ToolKind::Move));
        }
    }
    return handles;
}

} // namespace lariat
