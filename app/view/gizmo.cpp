#include "app/view/gizmo.h"

#include "app/ui/theme.h"
#include "app/view/gestures/gizmo_drag.h"
#include "app/view/gestures/section_drag.h"
#include "core/math/decompose.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"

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

SelectedPivots::SelectedPivots(const Scene& scene, const NodeSet& selection, const Settings& settings) {
    const bool hasGizmo = settings.hasGizmo();
    constexpr std::size_t quickToSort = 100'000; // so that a large marquee costs no more for its marks
    const std::vector<NodeId> tops =
        hasGizmo || selection.size() < quickToSort ? topmost(scene, selection) : std::vector<NodeId>();
    if (tops.size() <= mostMarked) {
        for (const NodeId id : tops) {
            points.push_back(scene.world(id).translation);
        }
    }
    if (hasGizmo && !tops.empty()) {
        const Affine& world = scene.world(tops.front());
        const Mat3 native = settings.localAxes ? nativeAxes(scene, tops.front()) : Mat3(1.0);
        const Mat3 labelling = glm::transpose(native / Affine{native}.largestScale()) * scene.frame().axes();
        first = {world.translation, (settings.localAxes ? factorize(world.linear).rotation : Mat3(1.0)) * labelling,
                 settings.ownOrigins || tops.size() == 1, labelling};
        centre = boundsOrPivots(scene, selection).centre();
    }
}

std::optional<GizmoPose> SelectedPivots::gizmoPose(const View& view) const {
    if (!first) {
        return std::nullopt;
    }
    const bool inView =
        view.depth(first->pivot) > view.camera().nearDepth && view.screen().contains(view.project(first->pivot));
    return GizmoPose{first->own && inView ? first->pivot : centre, first->axes, first->own, first->labelling};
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

Handles::Handles(Editor& editor) : editor_(editor) {
    const auto forgetPose = [this] { pivots_.reset(); };
    connect(&editor, &Editor::changed, this, forgetPose);
    connect(&editor, &Editor::settingsChanged, this, forgetPose);
    connect(&editor.viewState(), &ViewState::standInChanged, this, forgetPose);
}

const SelectedPivots& Handles::pivots() {
    return pivots_ ? *pivots_ : pivots_.emplace(editor_.viewState().scene(), editor_.selection(), editor_.settings());
}

std::vector<Handle> Handles::all() {
    const View view = editor_.viewState().view();
    const std::optional<GizmoPose> pose = pivots().gizmoPose(view);
    std::vector<Handle> handles = pose ? gizmoHandles(editor_.settings().tool, *pose, view) : std::vector<Handle>();
    if (const auto& section = editor_.viewState().section()) {
        std::ranges::copy(sectionHandles(*section, view, editor_.viewState().sceneFrame()),
                          std::back_inserter(handles));
    }
    return handles;
}

std::optional<Handle> Handles::at(const Vec2& pixel) {
    const std::vector<Handle> handles = all();
    const Handle* handle = handleAt(handles, pixel);
    return handle != nullptr ? std::optional(*handle) : std::nullopt;
}

std::unique_ptr<Gesture> Handles::drag(const Handle& handle, const Vec2& start) {
    if (handle.kind == Handle::Side || handle.kind == Handle::Hinge) {
        return std::make_unique<SectionDrag>(editor_, handle, start);
    }
    return editor_.jobs().busy()
               ? nullptr
               : std::make_unique<GizmoDrag>(editor_, *pivots().gizmoPose(editor_.viewState().view()), handle, start);
}

} // namespace lariat
