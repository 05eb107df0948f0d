#include "app/view/tools/fly_tool.h"

#include "app/ui/key_map.h"

namespace lariat {
namespace {

/// To the right, up and backward. Zero for any other key.
Vec3 courseOf(int key) {
    static const QHash<int, Vec3> courses{
        {Qt::Key_W, {0, 0, -1}}, {Qt::Key_Up, {0, 0, -1}},       {Qt::Key_S, {0, 0, 1}}, {Qt::Key_Down, {0, 0, 1}},
        {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_Left, {-1, 0, 0}},     {Qt::Key_D, {1, 0, 0}}, {Qt::Key_Right, {1, 0, 0}},
        {Qt::Key_Q, {0, -1, 0}}, {Qt::Key_PageDown, {0, -1, 0}}, {Qt::Key_E, {0, 1, 0}}, {Qt::Key_PageUp, {0, 1, 0}}};
    return courses.value(key, Vec3(0.0));
}

/// Turns the camera where it stands.
class LookAround : public Gesture {
public:
    LookAround(ViewState& viewState, const Vec2& start) : viewState_(viewState), last_(start) {}

    void update(const Pointer& pointer) override {
        constexpr double radiansPerPixel = 0.004;
        const Vec2 moved = pointer.position - std::exchange(last_, pointer.position);
        viewState_.setCamera(
            orbited(viewState_.camera(), viewState_.camera().eye, Vec2(-moved.x, moved.y) * radiansPerPixel));
    }
    State release() override { return State::Done; }
    [[nodiscard]] QString hint() const override {
        return Text::tr("Drag: look around   W A S D: fly   Q and E: down and up");
    }

private:
    ViewState& viewState_;
    Vec2 last_;
};

} // namespace

FlyTool::FlyTool(Editor& editor) : SelectTool(editor) {
    ticks_.setInterval(15);
    connect(&ticks_, &QTimer::timeout, this, &FlyTool::advance);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything && editor_.settings().tool == ToolKind::Fly) {
            escape();
        }
    });
}

void FlyTool::restart() {
    letGo();
    if (editor_.settings().tool != ToolKind::Fly) {
        return;
    }
    constexpr double secondsAcross = 8;
    const double size = editor_.viewState().index().bounds().diagonal();
    speed_ = size > 0 ? size / secondsAcross : 1;
    editor_.viewState().setCamera(withProjection(editor_.viewState().camera(), false));
}

std::unique_ptr<Gesture> FlyTool::navigate(const Vec2& start) {
    return std::make_unique<LookAround>(editor_.viewState(), start);
}

bool FlyTool::takes(const QKeyEvent& event) const {
    const bool plain = (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) == 0;
    const Qt::Key key = keyByPlace(event);
    return held_.contains(key) || key == Qt::Key_Shift || (plain && courseOf(key) != Vec3(0.0));
}

void FlyTool::key(const QKeyEvent& event) {
    if (event.isAutoRepeat()) {
        return;
    }
    advance();
    const bool down = event.type() == QEvent::KeyPress;
    hurried_ = event.key() == Qt::Key_Shift ? down : event.modifiers().testFlag(Qt::ShiftModifier);
    if (down && event.key() != Qt::Key_Shift) {
        held_.insert(keyByPlace(event));
    } else {
        held_.remove(keyByPlace(event));
    }
    if (held_.empty()) {
        ticks_.stop();
    } else {
        ticks_.start();
    }
}

void FlyTool::letGo() {
    held_.clear();
    ticks_.stop();
}

bool FlyTool::wheel(double notches) {
    speed_ = std::clamp(speed_ * std::pow(1.3, notches), 1e-6, 1e6);
    return true;
}

void FlyTool::advance() {
    constexpr double longestFrame = 0.25; // a slow one must not throw the user through a wall
    const double seconds =
        clock_.isValid() ? std::min(static_cast<double>(clock_.nsecsElapsed()) * 1e-9, longestFrame) : 0;
    clock_.start();
    if (held_.empty()) {
        return;
    }
    Vec3 course(0.0);
    for (const int key : std::as_const(held_)) {
        course += courseOf(key);
    }
    Camera camera = editor_.viewState().camera();
    const Mat3 axes = camera.axes();
    camera.eye +=
        unitOr(Mat3(axes[0], unitAxis(1), axes[2]) * course, Vec3(0.0)) * speed_ * (hurried_ ? 4.0 : 1.0) * seconds;
    camera.target = camera.eye - axes[2] * speed_; // near, so that the near plane and a later orbit suit a room
    editor_.viewState().setCamera(camera);
}

QString FlyTool::hint() const {
    return tr("W A S D: fly   Q E: down, up   Shift: faster   Drag: look   Wheel: speed, now %1/s   Esc: land")
        .arg(editor_.viewState().lengthText(speed_));
}

} // namespace lariat
