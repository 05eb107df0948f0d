#pragma once

#include "app/view/gizmo.h"
#include "app/view/tools/fly_tool.h"
#include "app/view/tools/insert_tool.h"
#include "app/view/tools/measure_tool.h"
#include "app/view/tools/place_tool.h"

#include <QMouseEvent>
#include <QWidget>

namespace lariat {

class Canvas;
class Overlay;

/// The 3D view. It turns the mouse and the keys into clicks and gestures; its children do the drawing.
/// Its `actions()` follow the objects under the cursor in the context menu.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(Editor& editor, QWidget* parent = nullptr);

    /// Null without OpenGL 3.3.
    [[nodiscard]] Canvas* canvas() const { return canvas_; }
    /// The drag that is going on, or null.
    [[nodiscard]] const Gesture* gesture() const { return gesture_.get(); }
    [[nodiscard]] std::vector<Handle> handles() { return handles_.all(); }
    [[nodiscard]] const Tool& tool() const { return *tool_; }
    [[nodiscard]] const SelectedPivots& pivots() { return handles_.pivots(); }
    /// Empty while the pointer is elsewhere, and drags nothing here.
    [[nodiscard]] std::optional<Vec2> cursorPosition() const {
        return pointerInside_ || gesture_ ? std::optional(pointer_.position) : std::nullopt;
    }
    /// What stands by the cursor.
    [[nodiscard]] QString label() const;
    /// What the mouse does now.
    [[nodiscard]] QString hint() const { return gesture_ ? gesture_->hint() : tool_->hint(); }
    /// Whether the hover, a preview or the menu has yet to catch up with the pointer.
    [[nodiscard]] bool behind() const { return moved_ || tool_->behind() || listing_.busy(); }

    /// Whether a drag is going on, or the tool in hand is not the one that selects.
    [[nodiscard]] bool engaged() const { return gesture_ || press_ || tool_ != &select_; }
    /// Ends the innermost of those.
    void escape();

Q_SIGNALS:
    void hintChanged();

protected:
    bool event(QEvent* event) override;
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
        std::vector<Vec2> path{}; ///< where the pointer has been since
    };

    [[nodiscard]] Tool& toolFor(const Settings& settings);
    void followSettings();
    [[nodiscard]] std::optional<Vec3> axisAt(const Vec2& pixel) const;
    void track(const QSinglePointEvent& event);
    /// Answers all moves since the last call at once.
    void catchUp();
    void trackModifiers(const QKeyEvent& event);
    [[nodiscard]] std::unique_ptr<Gesture> gestureFor(const Press& press);
    void begin();
    void advance(const std::function<Gesture::State(Gesture&)>& step);
    void cancelGesture();
    void refresh();
    void hover();
    void askForMenu();
    void showMenu(const SelectTool::Found& found);

    Editor& editor_;
    Handles handles_{editor_};
    SelectTool select_{editor_};
    FlyTool fly_{editor_};
    MeasureTool measure_{editor_};
    PlaceTool place_{editor_};
    InsertTool insert_{editor_};
    Tool* tool_ = &select_;
    ToolKind kind_ = ToolKind::Select;
    Canvas* canvas_;
    Overlay* overlay_;
    LatestTask listing_; ///< finds the objects for the menu
    Pointer pointer_;
    bool moved_ = false;
    bool pointerInside_ = false;
    std::optional<Press> press_;
    std::unique_ptr<Gesture> gesture_;
    Editor::IdHold idHold_; ///< while there is a gesture
    Qt::MouseButton gestureButton_ = Qt::NoButton;
};

} // namespace lariat
