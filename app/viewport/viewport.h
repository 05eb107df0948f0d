#pragma once

#include "app/viewport/clicks.h"
#include "app/viewport/gizmo.h"

#include <QMouseEvent>
#include <QWidget>

namespace lariat {

class Canvas;

/// The 3D view. It turns the mouse and the keys into clicks and gestures; its children do the drawing.
/// Its `actions()` follow the objects under the cursor in the context menu.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(Editor& editor, QWidget* parent = nullptr);

    /// Null without OpenGL 3.3.
    [[nodiscard]] Canvas* canvas() const { return canvas_; }
    [[nodiscard]] bool dragging() const { return gesture_ != nullptr; }
    /// Of the gizmo and the section box.
    [[nodiscard]] std::vector<Handle> handles();
    /// What stands by the cursor.
    [[nodiscard]] QString label() const { return gesture_ ? gesture_->label() : hoveredName_; }
    /// What the mouse does now.
    [[nodiscard]] QString hint() const;

Q_SIGNALS:
    void hintChanged();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    /// A button that is down, before it is known whether this is a click or a drag.
    struct Press {
        Qt::MouseButton button;
        Pointer pointer;
    };

    void track(const QSinglePointEvent& event);
    void trackModifiers(const QKeyEvent& event);
    [[nodiscard]] std::unique_ptr<Gesture> gestureFor(const Press& press);
    void begin(const Press& press);
    void advance(const std::function<Gesture::State(Gesture&)>& step);
    void cancelGesture();
    void refresh();
    void hover();
    void showMenu();
    void paintOverlay();

    Editor& editor_;
    Clicks clicks_;
    Canvas* canvas_ = nullptr;
    QWidget* overlay_;
    QString failure_;
    Pointer pointer_;
    bool pointerInside_ = false;
    QString hoveredName_;
    std::optional<Press> press_;
    std::unique_ptr<Gesture> gesture_;
    Qt::MouseButton gestureButton_ = Qt::NoButton;
    std::optional<GizmoPose> pose_;
    bool poseStale_ = true;
};

} // namespace lariat
