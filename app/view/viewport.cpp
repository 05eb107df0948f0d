#include "app/view/viewport.h"

#include "app/view/canvas.h"
#include "app/view/gestures/camera_drag.h"
#include "app/view/overlay.h"

namespace lariat {
namespace {

/// Wayland and macOS give fingers a phase. On X11 only the device tells, but Qt also calls a mouse a touchpad under
/// Wayland and XWayland (QTBUG-112432), so whatever may be a wheel is one.
bool isTwoFingers(const QWheelEvent& event) {
    const bool wholeNotches = event.angleDelta().x() % 120 == 0 && event.angleDelta().y() % 120 == 0;
    return event.phase() != Qt::NoScrollPhase ||
           (event.deviceType() == QInputDevice::DeviceType::TouchPad && !event.pixelDelta().isNull() && !wholeNotches &&
            !event.device()->name().startsWith("xwayland"));
}

} // namespace

Viewport::Viewport(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor), canvas_(Canvas::available() ? new Canvas(editor, this) : nullptr),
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
    for (const Tool* each : std::initializer_list<const Tool*>{&select_, &fly_, &measure_, &place_, &insert_}) {
        connect(each, &Tool::changed, overlay_, qOverload<>(&QWidget::update));
    }
    connect(&listing_, &LatestTask::failed, &editor, &Editor::fail);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        listing_.cancel();
        if (changes.picture && dynamic_cast<CameraDrag*>(gesture_.get()) == nullptr) {
            cancelGesture();
        }
        refresh();
    });
    connect(&editor, &Editor::settingsChanged, this, &Viewport::followSettings);
    connect(&editor, &Editor::inHandChanged, this, qOverload<>(&QWidget::setFocus)); // for its keys
    connect(&editor.viewState(), &ViewState::standInChanged, this, [this] {
        if (dynamic_cast<CameraDrag*>(gesture_.get()) == nullptr) {
            cancelGesture();
        }
        refresh();
    });
}

Tool& Viewport::toolFor(const Settings& settings) {
    if (settings.measures()) {
        return measure_;
    }
    if (settings.places()) {
        return place_;
    }
    if (settings.tool == ToolKind::Insert) {
        return insert_;
    }
    return settings.tool == ToolKind::Fly ? fly_ : select_;
}

void Viewport::followSettings() {
    if (std::exchange(kind_, editor_.settings().tool) != kind_) {
        if (Tool* const old = std::exchange(tool_, &toolFor(editor_.settings())); old != tool_) {
            old->aim({});
            old->restart();
        }
        if (tool_ != &select_) {
            setFocus(); // for its keys
        }
        tool_->restart();
    }
    hover();
    refresh();
}

std::optional<Vec3> Viewport::axisAt(const Vec2& pixel) const {
    return axisWidgetEndAt(editor_.viewState().view(), editor_.viewState().sceneFrame(), pixel);
}

QString Viewport::label() const {
    if (gesture_) {
        return gesture_->label();
    }
    return pointerInside_ && axisAt(pointer_.position) ? tr("Look from this side") : tool_->label();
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
    case QEvent::ShortcutOverride:
        if (tool_->takes(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::FocusOut:
    case QEvent::WindowDeactivate:
    case QEvent::Hide:
        cancelGesture();
        tool_->letGo();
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
    editor_.viewState().setSize({width(), height()});
    overlay_->setGeometry(rect());
    if (canvas_ != nullptr) {
        canvas_->setGeometry(rect());
    }
}

void Viewport::track(const QSinglePointEvent& event) {
    pointer_ = {{event.position().x(), event.position().y()}, event.modifiers()};
    pointerInside_ = true;
}

void Viewport::catchUp() {
    if (!std::exchange(moved_, false)) {
        return;
    }
    if (gesture_) {
        refresh();
    } else if (!press_) {
        hover();
    }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    track(*event);
    listing_.cancel();
    if (gesture_ && event->button() != gestureButton_) {
        cancelGesture();
    } else if (gesture_) {
        refresh(); // a pen or a finger comes down without a move
        advance([&](Gesture& gesture) { return gesture.press(event->type() == QEvent::MouseButtonDblClick); });
    } else {
        press_ = {event->button(),
                  {pointer_.position, pointer_.modifiers, event->type() == QEvent::MouseButtonDblClick}};
        if (tool_->dragsAtOnce() && event->button() == Qt::LeftButton && !axisAt(pointer_.position)) {
            begin();
        }
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    track(*event);
    if (gesture_) {
        gesture_->pass(pointer_.position);
    } else if (press_) {
        press_->path.push_back(pointer_.position);
        if (glm::distance(press_->pointer.position, pointer_.position) > clickTolerance) {
            begin();
        }
    }
    if (!std::exchange(moved_, true)) { // its turn comes after the moves that wait
        QMetaObject::invokeMethod(this, &Viewport::catchUp, Qt::QueuedConnection);
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    catchUp();
    const std::optional<Press> click = std::exchange(press_, {});
    if (gesture_ && event->button() == gestureButton_) {
        advance(&Gesture::release);
    } else if (click && click->button == Qt::RightButton) {
        askForMenu();
    } else if (click && click->button == Qt::LeftButton) {
        if (const auto direction = axisAt(click->pointer.position)) {
            editor_.viewState().setCamera(lookingFrom(editor_.viewState().camera(), *direction));
        } else {
            tool_->click({click->pointer.position, pointer_.modifiers, click->pointer.doubleClick});
            refresh();
        }
    }
}

void Viewport::wheelEvent(QWheelEvent* event) {
    track(*event);
    const double notches = event->angleDelta().y() / 120.0;
    if (tool_->wheel(notches)) {
        Q_EMIT hintChanged();
        return;
    }
    if (gesture_) {
        return;
    }
    tool_->aim({});
    // Where a pinch is no gesture of its own, it comes as scrolling with Ctrl.
    if (isTwoFingers(*event) && !event->modifiers().testFlag(Qt::ControlModifier)) {
        const QPointF pixels = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 3 : event->pixelDelta();
        const Vec3 pivot = pointUnder(editor_, pointer_.position).value_or(editor_.viewState().camera().target);
        dragCamera(editor_.viewState(), pivot, {pixels.x(), pixels.y()},
                   !event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        zoomAt(editor_, pointer_.position, notches);
    }
}

// An event for a modifier key may carry the state from before it or after it, depending on the platform.
void Viewport::trackModifiers(const QKeyEvent& event) {
    catchUp();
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
    if (tool_->takes(*event)) {
        tool_->key(*event);
        refresh();
    } else if (key == Qt::Key_Escape) {
        event->ignore(); // the window knows what it ends
    } else if (gesture_) {
        advance([&](Gesture& gesture) { return gesture.key(key); });
    } else if (arrow != Vec2(0.0)) {
        dragCamera(editor_.viewState(), editor_.viewState().camera().target, arrow * 30.0,
                   pointer_.modifiers.testFlag(Qt::ShiftModifier));
    } else if (key == Qt::Key_Menu) {
        askForMenu();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Viewport::escape() {
    if (gesture_ || press_) {
        cancelGesture();
    } else {
        tool_->escape();
        refresh();
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    trackModifiers(*event);
    if (tool_->takes(*event)) {
        tool_->key(*event);
    }
    refresh();
}

std::unique_ptr<Gesture> Viewport::gestureFor(const Press& press) {
    const Vec2 start = press.pointer.position;
    if (press.button != Qt::LeftButton || press.pointer.modifiers.testFlag(Qt::AltModifier)) {
        return tool_->navigate(start);
    }
    const std::optional<Handle> handle = handles_.at(start);
    return handle ? handles_.drag(*handle, start) : tool_->drag(start);
}

void Viewport::begin() {
    const Press press = *std::exchange(press_, {});
    gestureButton_ = press.button;
    tool_->aim({});
    gesture_ = gestureFor(press);
    if (!gesture_) { // the gizmo rests while a job runs
        return;
    }
    for (const Vec2& position : press.path) {
        gesture_->pass(position);
    }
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
    if (!gesture_) {
        const bool overScene = pointerInside_ && !axisAt(pointer_.position) && !handles_.at(pointer_.position);
        tool_->aim(overScene ? std::optional(pointer_.position) : std::nullopt);
    }
    overlay_->update();
}

void Viewport::askForMenu() {
    listing_.ask(select_.lookUnder(pointer_.position, false, std::bind_front(&Viewport::showMenu, this)));
}

void Viewport::showMenu(const SelectTool::Found& found) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    select_.addHitsTo(*menu, found.hits);
    menu->addSeparator();
    menu->addActions(actions());
    pointerInside_ = false;
    hover();
    menu->popup(mapToGlobal(toPoint(found.query.point).toPoint()));
}

} // namespace lariat
