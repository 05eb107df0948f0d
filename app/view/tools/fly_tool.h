#pragma once

#include "app/view/tools/select_tool.h"

#include <QElapsedTimer>
#include <QSet>

namespace lariat {

/// Moves the camera for as long as keys are held, and turns it on the spot by a drag. Clicks still select.
class FlyTool : public SelectTool {
    Q_OBJECT

public:
    explicit FlyTool(Editor& editor);

    void restart() override;
    [[nodiscard]] std::unique_ptr<Gesture> drag(const Vec2& start) override { return navigate(start); }
    [[nodiscard]] std::unique_ptr<Gesture> navigate(const Vec2& start) override;
    /// Changes the speed.
    bool wheel(double notches) override;
    [[nodiscard]] bool takes(const QKeyEvent& event) const override;
    void key(const QKeyEvent& event) override;
    void letGo() override;
    [[nodiscard]] QString hint() const override;

private:
    void advance();

    double speed_ = 1; ///< in metres a second
    bool hurried_ = false;
    QSet<int> held_;
    QTimer ticks_;
    QElapsedTimer clock_;
};

} // namespace lariat
