#pragma once

#include "app/editor/editor.h"
#include "core/snap/snap.h"

class QImage;
class QPainter;

namespace lariat {

/// The measuring tool: it turns pointing and clicking into the stage's measurements. It is no `Gesture`, since the
/// camera may be dragged between two of its clicks.
class Ruler : public QObject {
    Q_OBJECT

public:
    explicit Ruler(Editor& editor);

    [[nodiscard]] bool active() const { return kind_.has_value(); }

    /// The cursor is at `pixel`, or not over the scene.
    void aim(const std::optional<Vec2>& pixel);
    void click(const Vec2& pixel);
    /// Drops the measurement that is begun, or else puts the tool away.
    void escape();
    /// Takes back the last click, or else the last measurement.
    void takeBack();

    /// The stage's measurements too, whether the tool is active or not.
    void paint(QPainter& painter) const;
    /// Names what a click would take.
    [[nodiscard]] QString label() const;
    [[nodiscard]] QString hint() const;

private:
    void followSettings();
    void followDocument(const Changes& changes);
    void startAfresh();
    /// What the clicks so far and one at the cursor would measure.
    [[nodiscard]] std::optional<Measurement> draft() const;
    void measureGap(NodeId from, NodeId to);
    void keep(const Measurement& measurement);

    Editor& editor_;
    std::optional<Measurement::Kind> kind_;
    std::optional<Snapper> snapper_; ///< made when it is needed
    std::optional<Snap> aimed_;
    std::optional<Round> aimedRound_;
    std::vector<Snap> taken_;
    Preview firstOfGap_{editor_.feedback()};
};

/// Onto a picture of the stage's view, which may have any resolution.
void paintMeasurements(QImage& picture, const Stage& stage);

} // namespace lariat
