#pragma once

#include "app/editor/editor.h"
#include "app/viewport/gestures/gesture.h"

namespace lariat {

class Canvas;

/// Draws a rectangle, a lasso, a polygon or a brush stroke, and previews what it will select.
class Marquee : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::Marquee)

public:
    /// Visible mode previews what `canvas`, which may be null, shows.
    Marquee(Editor& editor, const Vec2& start, Canvas* canvas);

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
    void previewObjects(Combine how);
    void previewFaces(Combine how);
    State finish();

    Editor& editor_;
    Preview preview_{editor_.feedback()};
    Canvas* canvas_;
    RegionTool tool_;
    std::vector<Vec2> points_; ///< those that are fixed; the pointer is one more
    Pointer pointer_;
    QString label_;
};

} // namespace lariat
