#include "app/viewport/viewport.h"

#include "app/viewport/axis_widget.h"
#include "app/viewport/canvas.h"
#include "app/viewport/gestures/camera_drag.h"
#include "app/viewport/gestures/marquee.h"
#include "app/viewport/overlay.h"
#include "core/geometry/navigation.h"

#include <QKeyEvent>
#include <QMenu>

namespace lariat {

Viewport::Viewport(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor), clicks_(editor), handles_(editor), ruler_(editor), placer_(editor),
      flight_(editor), canvas_(Canvas::available() ? new Canvas(editor, this) : nullptr),
      overlay_(new Overlay(editor, *this)) {
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu); // a right press may become an orbit
    setMouseTracking(true);
    setMinimumSize(320, 240);
    setAccessibleName(tr("3D view"));
    if (canvas_ != nullptr) {
        auto* retry = new QAction(tr("Try Again"), this);
        retry->setToolTip(tr("Start the 3D view afresh"));
        connect(retry, &QAction::triggered, canvas_, &Canvas::restart);
        connect(canvas_, &Canvas::failed, overlay_,
                [=, this](const QString& reason) { overlay_->showFailure(reason, retry); });
        connect(canvas_, &Canvas::restarted, overlay_, &Overlay::hideFailure);
    } else {
        overlay_->showFailure(Canvas::needs(), nullptr);
    }
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        hoveredName_.clear();
        if (changes.picture && dynamic_cast<CameraDrag*>(gesture_.get()) == nullptr) {
            cancelGesture();
        }
        refresh();
    });
    connect(&editor, &Editor::settingsChanged, this, [this] {
        if (!gesture_) {
            hover();
        }
        refresh();
    });
    connect(&editor.stage(), &Stage::standInChanged, this, [this] {
        if (dynamic_cast<CameraDrag*>(gesture_.get()) == nullptr) {
            cancelGesture();
        }
        refresh();
    });
}

QString Viewport::hint() const {
    if (gesture_) {
        return gesture_->hint();
    }
    if (ruler_.active()) {
        return ruler_.hint();
    }
    if (placer_.active()) {
        return placer_.hint();
    }
    if (flight_.active()) {
        return flight_.hint();
    }
    const std::array drags{
        editor_.settings().level == Level::Face ? tr("Click: select a face   Drag: rectangle")
                                                : tr("Click: select, again for what is behind   Drag: rectangle"),
        tr("Click: select   Drag: lasso"), tr("Click: start a polygon"), tr("Drag: paint   [ and ]: brush size")};
    return (editor_.settings().gizmo != GizmoTool::None
                ? tr("Click: select   Drag a handle: transform")
                : drags.at(static_cast<std::size_t>(editor_.settings().region))) +
           tr("   Right drag: orbit, with Shift pan   Wheel: zoom");
}

PointingTool* Viewport::tool() {
    if (ruler_.active()) {
        return &ruler_;
    }
    return placer_.active() ? &placer_ : nullptr;
}

bool Viewport::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture && !gesture_) {
            track(*pinch);
            zoomBy(editor_, pointer_.position, 1 / std::max(1 + pinch->value(), 0.1));
            return true;
        }
        break;
    case QEvent::ShortcutOverride: // Esc ends the drag or the tool, and does nothing else
        if (const auto* key = static_cast<QKeyEvent*>(event);
            flight_.takes(*key) ||
            (key->key() == Qt::Key_Escape && (gesture_ || press_ || tool() != nullptr || flight_.active()))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::FocusOut:
    case QEvent::WindowDeactivate:
    case QEvent::Hide:
        cancelGesture();
        flight_.letGo();
        break;
    case QEvent::Leave:
        pointerInside_ = false;
        hover();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    editor_.stage().setSize({width(), height()});
    overlay_->setGeometry(rect());
    if (canvas_ != nullptr) {
        canvas_->setGeometry(rect());
    }
}

void Viewport::track(const QSinglePointEvent& event) {
    pointer_ = {{event.position().x(), event.position().y()}, event.modifiers()};
    pointerInside_ = true;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    track(*event);
    if (gesture_ && event->button() != gestureButton_) {
        cancelGesture();
    } else if (gesture_) {
        advance([&](Gesture& gesture) { return gesture.press(event->type() == QEvent::MouseButtonDblClick); });
    } else {
        press_ = {event->button(), pointer_};
        const bool startsAtOnce =
            editor_.settings().selectsWith(RegionTool::Polygon) || editor_.settings().selectsWith(RegionTool::Brush);
        if (startsAtOnce && !flight_.active() && event->button() == Qt::LeftButton &&
            !axisWidgetEndAt(editor_.stage().view(), pointer_.position)) {
            begin(*press_);
        }
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    track(*event);
    if (press_ && glm::distance(press_->pointer.position, pointer_.position) > clickTolerance) {
        begin(*press_);
    } else if (gesture_) {
        refresh();
    } else if (!press_) {
        hover();
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    const std::optional<Press> click = std::exchange(press_, {});
    if (gesture_ && event->button() == gestureButton_) {
        advance(&Gesture::release);
    } else if (click && click->button == Qt::RightButton) {
        showMenu();
    } else if (click && click->button == Qt::LeftButton) {
        if (const auto direction = axisWidgetEndAt(editor_.stage().view(), click->pointer.position)) {
            editor_.stage().setCamera(lookingFrom(editor_.stage().camera(), *direction));
        } else if (tool() != nullptr) {
            tool()->click(click->pointer.position);
            refresh();
        } else {
            clicks_.click({click->pointer.position, pointer_.modifiers});
        }
    }
}

void Viewport::wheelEvent(QWheelEvent* event) {
    track(*event);
    const double notches = event->angleDelta().y() / 120.0;
    if (flight_.active()) {
        flight_.changeSpeed(notches);
        Q_EMIT hintChanged();
        return;
    }
    if (gesture_) {
        return;
    }
    hoveredName_.clear();
    editor_.feedback().setHovered({});
    // Where a pinch is no gesture of its own, it comes as scrolling with Ctrl.
    const bool twoFingers =
        event->phase() != Qt::NoScrollPhase || event->deviceType() == QInputDevice::DeviceType::TouchPad;
    if (twoFingers && !event->modifiers().testFlag(Qt::ControlModifier)) {
        const QPointF pixels = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 3 : event->pixelDelta();
        const Vec3 pivot = pointUnder(editor_, pointer_.position).value_or(editor_.stage().camera().target);
        dragCamera(editor_.stage(), pivot, {pixels.x(), pixels.y()}, !event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        zoomAt(editor_, pointer_.position, notches);
    }
}

// An event for a modifier key may carry the state from before it or after it, depending on the platform.
void Viewport::trackModifiers(const QKeyEvent& event) {
    pointer_.modifiers = event.modifiers();
    if (event.key() == Qt::Key_Shift || event.key() == Qt::Key_Control) {
        pointer_.modifiers.setFlag(event.key() == Qt::Key_Shift ? Qt::ShiftModifier : Qt::ControlModifier,
                                   event.type() == QEvent::KeyPress);
    }
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    trackModifiers(*event);
    const int key = event->key();
    const Vec2 arrow((key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0),
                     (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0));
    if (flight_.takes(*event)) {
        flight_.key(*event);
    } else if (tool() != nullptr && !gesture_ && !press_ && (key == Qt::Key_Escape || key == Qt::Key_Backspace)) {
        key == Qt::Key_Escape ? tool()->escape() : tool()->takeBack();
        refresh();
    } else if (key == Qt::Key_Escape) {
        cancelGesture();
        editor_.set(&Settings::flying, false);
    } else if (gesture_) {
        advance([&](Gesture& gesture) { return gesture.key(key); });
    } else if (arrow != Vec2(0.0)) {
        dragCamera(editor_.stage(), editor_.stage().camera().target, arrow * 30.0,
                   pointer_.modifiers.testFlag(Qt::ShiftModifier));
    } else if (key == Qt::Key_Menu) {
        showMenu();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    trackModifiers(*event);
    if (flight_.takes(*event)) {
        flight_.key(*event);
    }
    refresh();
}

std::unique_ptr<Gesture> Viewport::gestureFor(const Press& press) {
    const Vec2 start = press.pointer.position;
    if (flight_.active()) {
        return std::make_unique<LookAround>(editor_.stage(), start);
    }
    if (press.button != Qt::LeftButton || press.pointer.modifiers.testFlag(Qt::AltModifier)) {
        return std::make_unique<CameraDrag>(editor_, start);
    }
    if (const std::optional<Handle> handle = handles_.at(start)) {
        return handles_.drag(*handle, start);
    }
    if (tool() != nullptr) {
        return std::make_unique<CameraDrag>(editor_, start);
    }
    return std::make_unique<Marquee>(editor_, start, canvas_);
}

void Viewport::begin(const Press& press) {
    gestureButton_ = press.button;
    gesture_ = gestureFor(press);
    press_.reset();
    ruler_.aim({});
    placer_.aim({});
    hoveredName_.clear();
    editor_.feedback().setHovered({});
    advance([](Gesture&) { return Gesture::State::Going; });
}

void Viewport::advance(const std::function<Gesture::State(Gesture&)>& step) {
    // It is held aside, since its last step changes the document, and that cancels whatever is going on.
    if (std::unique_ptr<Gesture> gesture = std::move(gesture_); gesture && step(*gesture) == Gesture::State::Going) {
        gesture_ = std::move(gesture);
    }
    idHold_ = gesture_ ? editor_.holdIds() : nullptr;
    if (canvas_ != nullptr) {
        canvas_->setDragging(gesture_ != nullptr);
    }
    refresh();
}

void Viewport::cancelGesture() {
    press_.reset();
    if (gesture_) {
        advance([](Gesture& gesture) {
            gesture.cancel();
            return Gesture::State::Done;
        });
    }
}

void Viewport::refresh() {
    if (gesture_) {
        gesture_->update(pointer_);
    }
    overlay_->update();
    Q_EMIT hintChanged();
}

void Viewport::hover() {
    const auto axis = pointerInside_ ? axisWidgetEndAt(editor_.stage().view(), pointer_.position) : std::nullopt;
    const bool overScene = pointerInside_ && !gesture_ && !axis && !handles_.at(pointer_.position);
    if (overScene && tool() != nullptr) {
        tool()->aim(pointer_.position);
        hoveredName_ = tool()->label();
    } else if (overScene) {
        hoveredName_ = clicks_.hover(pointer_.position);
    } else {
        hoveredName_ = axis ? tr("Look from this side (Ctrl+1 to Ctrl+6)") : QString();
        ruler_.aim({});
        placer_.aim({});
        editor_.feedback().setHovered({});
    }
    overlay_->update();
}

void Viewport::showMenu() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    clicks_.addHitsTo(*menu, pointer_.position);
    menu->addSeparator();
    menu->addActions(actions());
    pointerInside_ = false;
    hover();
    menu->popup(mapToGlobal(toPoint(pointer_.position).toPoint()));
}

} // namespace lariat
