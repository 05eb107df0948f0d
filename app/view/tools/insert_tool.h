#pragma once

#include "app/view/tools/tool.h"
#include "core/operations/markers.h"

namespace lariat {

/// Puts what the editor has in hand where the user clicks, and until then shows it there as a ghost.
class InsertTool : public Tool {
    Q_OBJECT

public:
    explicit InsertTool(Editor& editor);

    void restart() override;
    void aim(const std::optional<Vec2>& pixel) override;
    /// A piece stays in hand for the next click. A marker or a box does not.
    void click(const Pointer& pointer) override;
    [[nodiscard]] bool takes(const QKeyEvent& event) const override;
    void key(const QKeyEvent& event) override;
    void letGo() override { overridesSnap_ = false; }
    [[nodiscard]] QString label() const override;
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter, const Vec2& cursor) const override;
    [[nodiscard]] bool behind() const override { return reading_.busy() || posing_.busy(); }

private:
    /// On the surface under a pixel, or else on the ground.
    [[nodiscard]] std::optional<Vec3> placeAt(const Vec2& pixel) const;
    [[nodiscard]] const Components* markerInHand() const;
    void makeRoomForFirstPiece();
    void showGhost();

    std::shared_ptr<const BuildingPiece> piece_; ///< null until it has been read
    std::optional<Vec2> pixel_;
    std::optional<Vec3> place_;
    double degrees_ = 0;
    bool overridesSnap_ = false;
    AppearanceOverride ghost_{editor_.highlights()};
    LatestTask reading_;
    LatestTask posing_;
};

} // namespace lariat
