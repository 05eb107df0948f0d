#pragma once

#include "app/view/tools/tool.h"
#include "core/select/pick.h"

#include <QMenu>

namespace lariat {

/// How far, in pixels, a press may move and still be a click, and how near it must come to something thin.
inline constexpr double clickTolerance = 4;

/// Selects by pointing.
class SelectTool : public Tool {
    Q_OBJECT

public:
    explicit SelectTool(Editor& editor);

    /// Lights up what a click would take.
    void aim(const std::optional<Vec2>& pixel) override;
    /// Takes the nearest face or object; on the spot of the last click, the object behind what that took.
    /// A double click steps into an assembly.
    void click(const Pointer& pointer) override;
    [[nodiscard]] std::unique_ptr<Gesture> drag(const Vec2& start) override;
    [[nodiscard]] bool dragsAtOnce() const override;
    [[nodiscard]] QString label() const override { return hoveredName_; }
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter, const Vec2& cursor) const override;
    [[nodiscard]] bool behind() const override { return pointing_.busy(); }

    /// What lies under a pixel.
    struct Found {
        PointQuery query;
        std::vector<Hit> hits{}; ///< markers first, then the nearest, and ghosts last
        std::optional<FaceHit> face{};
    };
    /// Looks for the face or else the objects, and has `then` as its finish. Under a section, it may take seconds.
    [[nodiscard]] Jobs::Work lookUnder(const Vec2& pixel, bool forFace, std::function<void(const Found&)> then) const;

    /// Each lights up as it is pointed at.
    void addHitsTo(QMenu& menu, const std::vector<Hit>& hits);

private:
    void hover(const Found& found);
    void take(NodeId object, Combine how);
    void takeObject(Combine how, const Found& found);
    /// The assembly that it is in, or at other levels itself.
    [[nodiscard]] NodeId wholeOf(NodeId hit) const;
    void takeFace(Combine how, const Found& found);

    struct Last {
        View view;
        Vec2 position;
        NodeId object;
    };

    Preview preview_{editor_.highlights()};
    std::optional<Last> last_;
    QString hoveredName_;
    LatestTask pointing_; ///< finds what is hovered, or what a marquee would take
};

} // namespace lariat
