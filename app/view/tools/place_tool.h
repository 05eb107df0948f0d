#pragma once

#include "app/view/tools/tool.h"

class QPainter;

namespace lariat {

/// The point tools: it places the selection, its pivot or the section by the points that are clicked, and then puts
/// itself away.
class PlaceTool : public QObject, public PointingTool {
    Q_OBJECT

public:
    explicit PlaceTool(Editor& editor);

    [[nodiscard]] bool active() const { return tool_ != PointTool::None; }

    void aim(const std::optional<Vec2>& pixel) override;
    void click(const Vec2& pixel) override;
    void escape() override;
    void takeBack() override { startAfresh(); }
    [[nodiscard]] QString label() const override;
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter) const;

private:
    [[nodiscard]] bool moves() const { return tool_ == PointTool::PointToPoint || tool_ == PointTool::FaceOnFace; }
    [[nodiscard]] bool needsFaces() const { return tool_ == PointTool::FaceOnFace || tool_ == PointTool::SectionFace; }
    void startAfresh(bool performed = false);
    /// What a click at `snap` would do.
    [[nodiscard]] std::optional<Operation> operationAt(const Snap& snap) const;

    Editor& editor_;
    PointTool tool_ = PointTool::None;
    std::optional<Snapper> snapper_; ///< made when it is needed
    std::optional<Snap> aimed_;
    std::optional<Snap> from_; ///< on the selection
};

} // namespace lariat
