#pragma once

#include "app/editor/editor.h"
#include "app/viewport/gestures/gesture.h"
#include "core/select/pick.h"

class QMenu;

namespace lariat {

/// How far, in pixels, a press may move and still be a click, and how near it must come to something thin.
inline constexpr double clickTolerance = 4;

/// Selects by pointing.
class Clicks {
    Q_DECLARE_TR_FUNCTIONS(lariat::Clicks)

public:
    explicit Clicks(Editor& editor) : editor_(editor) {}

    /// Nearest first, but ghosts last.
    [[nodiscard]] std::vector<Hit> hitsAt(const Vec2& pixel) const;

    /// Lights up what a click would take, and returns the name of its object.
    [[nodiscard]] QString hover(const Vec2& pixel);
    /// Takes the nearest face or object; on the spot of the last click, the object behind what that took.
    void click(const Pointer& pointer);

    /// Lists the objects under `pixel`, nearest first. Each lights up as it is pointed at.
    void addHitsTo(QMenu& menu, const Vec2& pixel);

private:
    [[nodiscard]] PointQuery queryAt(const Vec2& pixel) const;
    void take(NodeId object, Combine how);
    void takeFace(const PointQuery& query, Combine how);

    struct Last {
        View view;
        Vec2 position;
        NodeId object;
    };

    Editor& editor_;
    Preview preview_{editor_.feedback()};
    std::optional<Last> last_;
};

} // namespace lariat
