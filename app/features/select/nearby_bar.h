#pragma once

#include "app/editor/editor.h"
#include "app/ui/cards.h"

#include <QLineEdit>
#include <QSlider>

namespace lariat {

/// Lights up what lies within a distance of the selection, and selects that. It follows the selection.
class NearbyBar : public ViewBar {
    Q_OBJECT

public:
    NearbyBar(Editor& editor, QWidget* view);

    void open();

private:
    /// Spreads the slider from a contact to the whole scene.
    void fitSlider();
    [[nodiscard]] std::optional<double> distance() const;
    void preview();
    void select();

    Editor& editor_;
    QSlider* slider_;
    QLineEdit* field_;
    double nearest_ = 1;
    double farthest_ = 10;
    Preview preview_{editor_.highlights()};
    LatestTask search_;
};

} // namespace lariat
