#pragma once

#include "app/editor/editor.h"
#include "app/view/gestures/gesture.h"
#include "core/select/faces/pick_faces.h"
#include "core/select/pick.h"

class QMenu;

namespace lariat {

/// How far, in pixels, a press may move and still be a click, and how near it must come to something thin.
inline constexpr double clickTolerance = 4;

/// Selects by pointing.
class SelectTool {
    Q_DECLARE_TR_FUNCTIONS(lariat::SelectTool)

public:
    explicit SelectTool(Editor& editor) : editor_(editor) {}

    /// What lies under a pixel.
    struct Found {
        PointQuery query;
        std::vector<Hit> hits{}; ///< nearest first, but ghosts last
        std::optional<FaceHit> face{};
    };
    /// Looks for the face or else the objects, and has `then` as its finish. Under a section, it may take seconds.
    [[nodiscard]] Jobs::Work lookUnder(const Vec2& pixel, bool forFace, std::function<void(const Found&)> then) const;

    /// Lights up what a click would take, and returns the name of its object.
    [[nodiscard]] QString hover(const Found& found);
    /// Takes the nearest face or object; on the spot of the last click, the object behind what that took.
    void click(const Pointer& pointer);

    /// Each lights up as it is pointed at.
    void addHitsTo(QMenu& menu, const std::vector<Hit>& hits);

private:
    void take(NodeId object, Combine how);
    void takeObject(Combine how, const Found& found);
    void takeFace(Combine how, const Found& found);

    struct Last {
        View view;
        Vec2 position;
        NodeId object;
    };

    Editor& editor_;
    Preview preview_{editor_.highlights()};
    std::optional<Last> last_;
};

} // namespace lariat
