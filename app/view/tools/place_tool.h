#pragma once

#include "app/view/tools/tool.h"

namespace lariat {

/// The point tools: it places the selection, its pivot or the section by the points that are clicked, and then puts
/// itself away.
class PlaceTool : public Tool {
    Q_OBJECT

public:
    explicit PlaceTool(Editor& editor);

    void restart() override { startAfresh(); }
    void aim(const std::optional<Vec2>& pixel) override;
    void click(const Pointer& pointer) override;
    [[nodiscard]] bool takes(const QKeyEvent& event) const override { return takesBack(event); }
    void key(const QKeyEvent& /*event*/) override { startAfresh(); }
    void escape() override;
    [[nodiscard]] QString label() const override;
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter, const Vec2& cursor) const override;

private:
    [[nodiscard]] ToolKind kind() const { return editor_.settings().tool; }
    [[nodiscard]] bool moves() const { return kind() == ToolKind::PointToPoint || kind() == ToolKind::FaceOnFace; }
    [[nodiscard]] bool needsFaces() const { return kind() == ToolKind::FaceOnFace || kind() == ToolKind::SectionFace; }
    void startAfresh(bool performed = false);
    /// What a click at `snap` would do.
    [[nodiscard]] std::optional<Operation> operationAt(const Snap& snap) const;

    std::optional<Snapper> snapper_; ///< made when it is needed
    std::optional<Snap> aimed_;
    std::optional<Snap> from_; ///< on the selection
};

} // namespace lariat
