#include "app/view/gestures/gizmo_drag.h"

#include "app/ui/theme.h"
#include "app/view/mark_painter.h"
#include "core/math/decompose.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

double snapped(double value, double step, bool snap) {
    return snap ? std::round(value / step) * step : value;
}

} // namespace

GizmoDrag::GizmoDrag(Editor& editor, const GizmoPose& pose, Handle handle, const Vec2& start)
    : editor_(editor), settings_(editor.settings()), view_(editor.viewState().view()), pose_(pose),
      handle_(std::move(handle)), start_(start), last_(start), nodes_(editor.selection()) {
    const Scene& scene = editor.scene();
    const std::vector<NodeId> tops = topmost(scene, nodes_);
    const NodeSet moving =
        pose_.own && tops.size() > 1 ? withDescendants(scene, nodes_) : withCompleteGroups(scene, nodes_);
    objects_ = moving & scene.objects();
    markers_ = scene.markers() & moving;
    firstPivot_ = scene.world(tops.front()).translation;
    topOf_ = std::make_shared<std::vector<NodeId>>(pose_.own ? scene.idLimit() : 0, tops.front());
    if (pose_.own) {
        for (const NodeId top : tops) {
            for (const NodeId id : scene.subtree(top)) {
                (*topOf_)[id] = top;
            }
        }
    }
}

GizmoDrag::~GizmoDrag() {
    endMotion(editor_, released_);
}

void GizmoDrag::update(const Pointer& pointer) {
    const bool snap = editor_.settings().snap != pointer.modifiers.testFlag(Qt::ControlModifier);
    if (settings_.tool == ToolKind::Move) {
        aimAtGeometry(pointer);
        move(pointer.position, snap && !target_);
    } else if (settings_.tool == ToolKind::Rotate) {
        rotate(pointer.position, snap);
    } else {
        scale(pointer.position, snap);
    }
    last_ = pointer.position;
    editor_.highlights().setMotion(Motion{objects_, change(), markers_, !pose_.own});
}

void GizmoDrag::aimAtGeometry(const Pointer& pointer) {
    target_.reset();
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        if (!snapper_) {
            snapper_.emplace(snapperFor(editor_, editor_.scene().shown() - objects_));
        }
        target_ = snapper_->snap(snapQuery(editor_, pointer.position));
    }
}

void GizmoDrag::move(const Vec2& to, bool snap) {
    const Vec3 axis = pose_.axes[handle_.axis];
    Vec3& offset = amount_.translation;
    if (target_) {
        const Vec3 whole = (target_->point - pose_.pivot) * pose_.axes;
        for (int i = 0; i < 3; ++i) {
            offset[i] = handle_.actsAlong(i) ? whole[i] : 0;
        }
    } else if (handle_.kind == Handle::Axis) {
        offset[handle_.axis] = dragAlong(view_, start_, to, pose_.pivot, axis).value_or(offset[handle_.axis]);
    } else {
        const Vec3 normal = handle_.kind == Handle::Plane ? axis : view_.axes()[2];
        const auto from = pointOnPlane(view_, start_, pose_.pivot, normal);
        if (const auto end = pointOnPlane(view_, to, pose_.pivot, normal); from && end) {
            offset = (*end - *from) * pose_.axes;
            offset[handle_.axis] *= handle_.kind == Handle::Plane ? 0 : 1;
        }
    }
    const double step = gridStepAt(editor_, pose_.pivot);
    // With a step of the user's own, it is the place that snaps, and not the distance.
    const Vec3 start = settings_.gridStep > 0 && !settings_.localAxes ? firstPivot_ * pose_.axes : Vec3(0.0);
    QStringList parts;
    for (int i = 0; i < 3; ++i) {
        offset[i] = snap && handle_.actsAlong(i) ? snapped(start[i] + offset[i], step, true) - start[i] : offset[i];
        if (handle_.actsAlong(i)) {
            parts << QChar('X' + i) + (' ' + editor_.viewState().lengthText(offset[i] + 0.0));
        }
    }
    label_ = parts.join("   ");
}

void GizmoDrag::rotate(const Vec2& to, bool snap) {
    const Vec2 centre = view_.project(pose_.pivot);
    const Vec3 toEye = -view_.ray(centre).direction * pose_.axes;
    const Vec3 axis = handle_.kind == Handle::Ring ? unitAxis(handle_.axis) : view_.axes()[2] * pose_.axes;
    const Vec2 a = last_ - centre;
    const Vec2 b = to - centre;
    angle_ += glm::degrees(std::atan2(a.y * b.x - a.x * b.y, glm::dot(a, b))) * (glm::dot(axis, toEye) < 0 ? -1 : 1);
    degrees_ = snapped(angle_, 15, snap);
    amount_.linear = rotationAbout(axis, glm::radians(degrees_));
    label_ = QString::number(degrees_ + 0.0, 'f', 1) + u'°';
}

void GizmoDrag::scale(const Vec2& to, bool snap) {
    const Vec2 arm = start_ - view_.project(pose_.pivot);
    const Vec2 moved = to - start_;
    const double dragged = handle_.kind == Handle::Centre
                               ? std::exp2((moved.x - moved.y) / 100)
                               : 1 + glm::dot(moved, arm) / std::max(glm::dot(arm, arm), 1.0);
    const double factor = std::max(snapped(dragged, 0.1, snap), snap ? 0.1 : 0.001);
    for (int i = 0; i < 3; ++i) {
        amount_.linear[i][i] = handle_.actsAlong(i) ? factor : 1;
    }
    label_ = QStringLiteral("× ") + QString::number(factor, 'f', 3);
}

std::function<Affine(NodeId)> GizmoDrag::change() const {
    const auto at = [amount = amount_](const GizmoPose& pose) { return changeAlong(amount, pose.pivot, pose.axes); };
    if (!pose_.own) {
        return [shared = at(pose_)](NodeId) { return shared; };
    }
    return [at, &scene = editor_.scene(), topOf = topOf_, local = settings_.localAxes,
            labelling = pose_.labelling](NodeId id) {
        const Affine& world = scene.world((*topOf)[id]);
        return at({world.translation, (local ? factorize(world.linear).rotation : Mat3(1.0)) * labelling});
    };
}

Operation GizmoDrag::operation() const {
    using op::Reference;
    const Reference about = pose_.own ? Reference{Reference::Own} : Reference{Reference::Given, pose_.pivot};
    Reference axes;
    if (settings_.localAxes) {
        axes = pose_.own ? Reference{Reference::Own}
                         : Reference{Reference::Given, eulerAngles(pose_.axes * glm::transpose(pose_.labelling))};
    }
    if (settings_.tool == ToolKind::Rotate) {
        const Vec3 degrees =
            handle_.kind == Handle::Ring ? unitAxis(handle_.axis) * degrees_ : eulerAngles(amount_.linear);
        return op::Rotate{permutedAngles(pose_.labelling, degrees), about, axes};
    }
    if (settings_.tool == ToolKind::Scale) {
        const Vec3 factors(amount_.linear[0][0], amount_.linear[1][1], amount_.linear[2][2]);
        return op::Scale{permutedSizes(pose_.labelling, factors), about, axes};
    }
    return op::Move{pose_.labelling * amount_.translation + 0.0, axes};
}

Gesture::State GizmoDrag::release() {
    editor_.perform(operation(), nodes_);
    released_ = true;
    return State::Done;
}

void GizmoDrag::paint(QPainter& painter) const {
    const GizmoPose now{pose_.pivot + pose_.axes * amount_.translation, pose_.axes};
    painter.setPen(QPen(theme::text, 1, Qt::DashLine));
    painter.drawLine(toPoint(view_.project(pose_.pivot)),
                     toPoint(settings_.tool == ToolKind::Move ? view_.project(now.pivot) : last_));
    for (const Handle& handle : gizmoHandles(settings_.tool, now, view_)) {
        handle.paint(painter, handle.kind == handle_.kind && handle.axis == handle_.axis);
    }
    if (target_) {
        MarkPainter(painter, view_).snap(*target_, theme::adding);
    }
}

QString GizmoDrag::hint() const {
    return (settings_.tool == ToolKind::Move ? tr("Shift: to a point of the scene   ") : QString()) +
           (editor_.settings().snap ? tr("Ctrl: do not snap   Esc: roll back") : tr("Ctrl: snap   Esc: roll back"));
}

} // namespace lariat
