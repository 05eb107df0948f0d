#pragma once

#include "app/editor/editor.h"
#include "app/editor/errand.h"

#include <QFrame>

class QLineEdit;
class QPushButton;
class QSlider;

namespace lariat {

/// A card at the top of the 3D view that lights up what lies within a distance of the selection, and selects that.
/// The view stays in use while it is open, and it follows the selection.
class NearbyBar : public QFrame {
    Q_OBJECT

public:
    NearbyBar(Editor& editor, QWidget* view);

    void open();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void place();
    void dismiss();
    /// Spreads the slider from a contact to the whole scene.
    void fitSlider();
    [[nodiscard]] std::optional<double> distance() const;
    void preview();
    void select();

    Editor& editor_;
    QSlider* slider_;
    QLineEdit* field_;
    QPushButton* select_;
    double nearest_ = 1;
    double farthest_ = 10;
    Preview preview_{editor_.feedback()};
    Errand search_;
};

} // namespace lariat
