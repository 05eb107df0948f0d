#pragma once

#include "app/view/tools/tool.h"

class QImage;
class QPainter;

namespace lariat {

/// The measuring tool: it turns pointing and clicking into measurements.
class MeasureTool : public QObject, public PointingTool {
    Q_OBJECT

public:
    explicit MeasureTool(Editor& editor);

    [[nodiscard]] bool active() const { return kind_.has_value(); }

    void aim(const std::optional<Vec2>& pixel) override;
    void click(const Vec2& pixel) override;
    void escape() override;
    /// With no click to take back, it takes the last measurement.
    void takeBack() override;
    [[nodiscard]] QString label() const override;
    [[nodiscard]] QString hint() const override;

    /// The scene's measurements too, whether the tool is active or not.
    void paint(QPainter& painter) const;

private:
    void followSettings();
    void followDocument(const Changes& changes);
    void startAfresh();
    /// What the clicks so far and one at the cursor would measure.
    [[nodiscard]] std::optional<Measurement> draft() const;
    void measureGap(NodeId from, NodeId to);
    void keep(Measurement measurement);

    Editor& editor_;
    std::optional<Measurement::Kind> kind_;
    std::optional<Snapper> snapper_; ///< made when it is needed
    std::optional<Snap> aimed_;
    std::optional<Round> aimedRound_;
    std::vector<Snap> taken_;
    Preview firstOfGap_{editor_.highlights()};
};

/// Paints the scene's present measurements onto a picture of `view`, at any resolution and in any thread.
[[nodiscard]] std::function<void(QImage&)> measurementPainter(const ViewState& viewState, const View& view);

} // namespace lariat
