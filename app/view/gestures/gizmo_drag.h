#pragma once

#include "app/view/gizmo.h"
#include "app/view/tools/tool.h"

namespace lariat {

/// Moves, turns or scales the selection by one handle. The scene changes only on release; until then the viewport
/// draws the objects where they would be.
class GizmoDrag : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(lariat::GizmoDrag)

public:
    GizmoDrag(Editor& editor, const GizmoPose& pose, Handle handle, const Vec2& start);
    ~GizmoDrag() override;

    void update(const Pointer& pointer) override;
    State release() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QString label() const override { return label_; }
    [[nodiscard]] QString hint() const override;

private:
    void aimAtGeometry(const Pointer& pointer);
    /// Each sets `amount_` and `label_`.
    void move(const Vec2& to, bool snap);
    void rotate(const Vec2& to, bool snap);
    void scale(const Vec2& to, bool snap);
    /// The world change of a selected node, or of anything in one.
    [[nodiscard]] std::function<Affine(NodeId)> change() const;
    [[nodiscard]] Operation operation() const;

    Editor& editor_;
    Settings settings_;
    View view_;
    GizmoPose pose_;
    Handle handle_;
    Vec2 start_;
    Vec2 last_;
    NodeSet nodes_;
    NodeSet objects_;
    NodeSet markers_;
    Vec3 firstPivot_{0.0};
    std::shared_ptr<std::vector<NodeId>> topOf_; ///< by id: the selected node that it moves with
    Affine amount_;                              ///< in the gizmo's axes, about its pivot
    double angle_ = 0;
    double degrees_ = 0; ///< `angle_`, snapped
    std::optional<Snapper> snapper_;
    std::optional<Snap> target_; ///< that the gizmo is brought to, as far as the handle allows
    QString label_;
    bool released_ = false;
};

} // namespace lariat
