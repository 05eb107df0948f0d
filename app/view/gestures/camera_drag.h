#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"

namespace lariat {

/// The point of the nearest shown surface under `pixel`.
[[nodiscard]] std::optional<Vec3> pointUnder(Editor& editor, const Vec2& pixel);

/// Orbits by a drag of `pixels` about `pivot`, or pans so that `pivot` follows the drag.
void dragCamera(ViewState& viewState, const Vec3& pivot, const Vec2& pixels, bool pan);

/// Zooms toward what is under `pixel`. A factor under 1 goes closer.
void zoomBy(Editor& editor, const Vec2& pixel, double factor);
/// The same, by a number of wheel notches.
void zoomAt(Editor& editor, const Vec2& pixel, double notches);

/// Orbits about the point under the cursor, or about the camera's target over empty space. It pans while Shift is held.
class CameraDrag : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::CameraDrag)

public:
    CameraDrag(Editor& editor, const Vec2& start)
        : viewState_(editor.viewState()), before_(viewState_.camera()),
          pivot_(pointUnder(editor, start).value_or(before_.target)), last_(start) {}

    void update(const Pointer& pointer) override {
        dragCamera(viewState_, pivot_, pointer.position - std::exchange(last_, pointer.position),
                   pointer.modifiers.testFlag(Qt::ShiftModifier));
    }
    State release() override { return State::Done; }
    void cancel() override { viewState_.setCamera(before_); }
    [[nodiscard]] QString hint() const override { return tr("Drag: orbit   Shift: pan   Esc: go back"); }

private:
    ViewState& viewState_;
    Camera before_;
    Vec3 pivot_;
    Vec2 last_;
};

} // namespace lariat
