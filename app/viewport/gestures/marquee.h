#pragma once

#include "app/editor/editor.h"
#include "app/viewport/gestures/gesture.h"
#include "core/select/outline.h"

namespace lariat {

/// Draws a rectangle, a lasso, a polygon or a brush stroke, and previews what it will select.
class Marquee : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::Marquee)

public:
    /// `inPicture` gives the objects drawn within an outline, for visible mode's preview.
    Marquee(Editor& editor, const Vec2& start, std::function<NodeSet(const Outline&)> inPicture);

    void update(const Pointer& pointer) override;
    State release() override;
    State press(bool doubleClick) override;
    State key(int key) override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QString label() const override { return label_; }
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] Region region() const;
    [[nodiscard]] Rule rule() const;
    [[nodiscard]] RegionQuery query() const;
    State finish();

    Editor& editor_;
    Preview preview_{editor_.feedback()};
    std::function<NodeSet(const Outline&)> inPicture_;
    RegionTool tool_;
    std::vector<Vec2> points_; ///< those that are fixed; the pointer is one more
    Pointer pointer_;
    QString label_;
};

} // namespace lariat
