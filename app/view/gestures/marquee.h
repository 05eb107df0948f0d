#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"

namespace lariat {

/// Draws a rectangle, a lasso, a polygon or a brush stroke, and previews what it will select.
class Marquee : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::Marquee)

public:
    /// `task` works out the previews, and `repaint` is called when one arrives.
    Marquee(Editor& editor, const Vec2& start, LatestTask& task, std::function<void()> repaint);
    ~Marquee() override { task_.cancel(); }

    void pass(const Vec2& position) override;
    void update(const Pointer& pointer) override;
    State release() override;
    State press(bool doubleClick) override;
    State key(int key) override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QString label() const override { return label_; }
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] bool freehand() const { return tool_ == RegionTool::Lasso || tool_ == RegionTool::Brush; }
    [[nodiscard]] Region region() const;
    [[nodiscard]] std::vector<Loop> band() const;
    [[nodiscard]] Rule rule() const;
    [[nodiscard]] RegionQuery query() const;
    State finish();

    Editor& editor_;
    LatestTask& task_;
    std::function<void()> repaint_;
    std::shared_ptr<Preview> preview_ = std::make_shared<Preview>(editor_.highlights());
    RegionTool tool_;
    std::vector<Vec2> points_; ///< in a rectangle or a polygon, the pointer is one more
    Pointer pointer_;
    QString label_;
    std::vector<Loop> swept_;     ///< by the brush, as of the last preview
    std::size_t sweptPoints_ = 1; ///< how many points that had
};

} // namespace lariat
