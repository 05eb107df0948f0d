#pragma once

#include <QFrame>

class QPushButton;

namespace lariat {

/// A card at the top of the 3D view, for a tool that leaves the view in use. Only one is open at a time.
/// Enter presses its button, and the window dismisses it on Esc.
class ViewBar : public QFrame {
    Q_OBJECT

public:
    explicit ViewBar(QWidget* view);

    void dismiss();

Q_SIGNALS:
    void dismissed();

protected:
    /// Lays out `widgets`, of which the second stretches, and then the button and one that closes the bar.
    void fill(const QList<QWidget*>& widgets, const QString& closeTip);
    void present();
    [[nodiscard]] QPushButton& button() const { return *button_; }

    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void place();

    QPushButton* button_;
};

} // namespace lariat
