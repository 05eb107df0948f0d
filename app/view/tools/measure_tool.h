#pragma once

#include "app/view/tools/tool.h"

#include <QImage>

namespace lariat {

/// The measuring tool: it turns pointing and clicking into measurements.
class MeasureTool : public Tool {
    Q_OBJECT

public:
    explicit MeasureTool(Editor& editor);

    void restart() override;
    void aim(const std::optional<Vec2>& pixel) override;
    void click(const Pointer& pointer) override;
    [[nodiscard]] bool takes(const QKeyEvent& event) const override { return takesBack(event); }
    /// With no click to take back, it takes the last measurement.
    void key(const QKeyEvent& event) override;
    void escape() override;
    [[nodiscard]] QString label() const override;
    [[nodiscard]] QString hint() const override;
    void paint(QPainter& painter, const Vec2& cursor) const override;

private:
    void followDocument(const Changes& changes);
    void startAfresh();
    /// What the clicks so far and one at the cursor would measure.
    [[nodiscard]] std::optional<Measurement> draft() const;
    /// The clicks so far, and one at the cursor.
    [[nodiscard]] std::vector<Snap> ends() const;
    [[nodiscard]] Measurement between(const std::vector<Snap>& ends) const;
    /// From an exploded view, back to where its object is.
    [[nodiscard]] Vec3 atHome(const Vec3& point, NodeId object) const;
    void take(const Snap& snap);
    /// The direction of the view, if it is a plan, an elevation or the like. In a slanting one a flat length means
    /// nothing.
    [[nodiscard]] std::optional<Vec3> drawingDirection() const;
    void measureGap(NodeId from, NodeId to);
    void keep(const Measurement& measurement);

    Measurement::Kind kind_ = Measurement::Distance;
    std::optional<Snapper> snapper_; ///< made when it is needed
    std::optional<Snap> aimed_;
    std::optional<Round> aimedRound_;
    std::vector<Snap> taken_;
    std::array<Affine, 2> takenUnder_; ///< the world transforms that their objects have where those are
    Preview firstOfGap_{editor_.highlights()};
};

/// The scene's measurements, and the places that a panel has marked.
void paintMarks(QPainter& painter, Editor& editor);

/// Paints the scene's present measurements onto a picture of `view`, at any resolution and in any thread.
[[nodiscard]] std::function<void(QImage&)> measurementPainter(const ViewState& viewState, const View& view);

} // namespace lariat
