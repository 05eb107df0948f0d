#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"
#include "core/spatial/snap/snap.h"
#include <QKeyEvent>

namespace lariat {

/// What the mouse and the keys do in the 3D view. The `Viewport` has one in hand, and itself sees to the handles, the
/// axes, the context menu and the camera.
class Tool : public QObject {
    Q_OBJECT

public:
    explicit Tool(Editor& editor) : editor_(editor) {}

    /// It has been taken in hand or put away, or is now of another `ToolKind`.
    virtual void restart() {}
    /// The cursor is at `pixel`, or not over the scene.
    virtual void aim(const std::optional<Vec2>& pixel) = 0;
    virtual void click(const Pointer& pointer) = 0;
    /// With the left button.
    [[nodiscard]] virtual std::unique_ptr<Gesture> drag(const Vec2& start) { return navigate(start); }
    /// With another button, or with Alt.
    [[nodiscard]] virtual std::unique_ptr<Gesture> navigate(const Vec2& start);
    /// Whether a press starts its drag before the mouse has moved.
    [[nodiscard]] virtual bool dragsAtOnce() const { return false; }
    /// Whether it had a use for the wheel, which otherwise zooms.
    virtual bool wheel(double /*notches*/) { return false; }

    /// Whether `key` is to get this press or release, though it be a shortcut.
    [[nodiscard]] virtual bool takes(const QKeyEvent& /*event*/) const { return false; }
    virtual void key(const QKeyEvent& /*event*/) {}
    /// The view has lost the keyboard.
    virtual void letGo() {}
    /// Drops what is begun, or else puts the tool away.
    virtual void escape() { editor_.set(&Settings::tool, ToolKind::Select); }

    /// Names what a click would take.
    [[nodiscard]] virtual QString label() const = 0;
    [[nodiscard]] virtual QString hint() const = 0;
    virtual void paint(QPainter& painter, const Vec2& cursor) const = 0;
    /// Whether what it shows has yet to catch up with the pointer.
    [[nodiscard]] virtual bool behind() const { return false; }

Q_SIGNALS:
    /// It has something new to show, though no event has come.
    void changed();

protected:
    Editor& editor_;
};

/// Whether it is a press of Backspace, which takes back a click.
[[nodiscard]] inline bool takesBack(const QKeyEvent& event) {
    return event.key() == Qt::Key_Backspace && event.type() != QEvent::KeyRelease;
}

/// How near, in pixels, the cursor must come to a point or an edge.
inline constexpr double snapPixels = 9;

/// For those of `nodes` that are in sight, as the scene is drawn now.
[[nodiscard]] Snapper snapperFor(Editor& editor, const NodeSet& nodes);
/// Whether the view is orthographic, and square to a side of the section, as a plan is.
[[nodiscard]] bool isSectionDrawing(const ViewState& viewState);
[[nodiscard]] PointQuery snapQuery(Editor& editor, const Vec2& pixel, double tolerance = snapPixels);
/// The step that the user has set, or else the power of ten of the unit that is from 5 to 50 pixels long at `point`.
[[nodiscard]] double gridStepAt(Editor& editor, const Vec3& point);
/// "Vertex", "Centre" and so on.
[[nodiscard]] QString nameOf(Snap::Kind kind);

} // namespace lariat
