#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"

#include <QElapsedTimer>
#include <QSet>

class QKeyEvent;

namespace lariat {

/// While the settings say so, it moves the camera for as long as keys are held.
class FlyTool : public QObject {
    Q_OBJECT

public:
    explicit FlyTool(Editor& editor);

    [[nodiscard]] bool active() const { return editor_.settings().flying; }
    /// Whether it wants this key for itself.
    [[nodiscard]] bool takes(const QKeyEvent& event) const;
    /// A press or a release of such a key.
    void key(const QKeyEvent& event);
    void letGo();
    /// By notches of the wheel.
    void changeSpeed(double notches);
    [[nodiscard]] QString hint() const;

private:
    void start();
    void advance();

    Editor& editor_;
    bool started_ = false;
    double speed_ = 1; ///< in metres a second
    bool hurried_ = false;
    QSet<int> held_;
    QTimer ticks_;
    QElapsedTimer clock_;
};

/// Turns the camera where it stands.
class LookAround : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::LookAround)

public:
    LookAround(ViewState& viewState, const Vec2& start) : viewState_(viewState), last_(start) {}

    void update(const Pointer& pointer) override;
    State release() override { return State::Done; }
    [[nodiscard]] QString hint() const override {
        return tr("Drag: look around   W A S D: fly   Q and E: down and up");
    }

private:
    ViewState& viewState_;
    Vec2 last_;
};

} // namespace lariat
