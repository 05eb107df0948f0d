#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace lariat {

/// Lies over a view, and keeps its place there.
class Card : public QFrame {
public:
    Card(QWidget* view, Qt::Alignment where);

protected:
    /// What it would take of so many pixels.
    [[nodiscard]] virtual int widthIn(int room) const = 0;
    void place();
    /// Placed, and over the others.
    void present();
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Qt::Alignment where_;
};

/// A card in the middle of `parent`, for when that has nothing to show.
class Notice : public Card {
public:
    Notice(QWidget& parent, const QString& heading, const QString& text);

    void addButton(QAction* action);

protected:
    [[nodiscard]] int widthIn(int room) const override { return std::min(440, room); }

private:
    QBoxLayout* buttons_;
};

/// A card at the top of the 3D view, for a tool that leaves the view in use. Only one is open at a time.
/// Enter presses its button, and the window dismisses it on Esc.
class ViewBar : public Card {
    Q_OBJECT

public:
    explicit ViewBar(QWidget* view);

    void dismiss();

Q_SIGNALS:
    void dismissed();

protected:
    /// Lays out `widgets`, of which the second stretches, and then the button and one that closes the bar.
    void fill(const QList<QWidget*>& widgets, const QString& closeTip);
    /// In place of any other bar.
    void takeOver();
    [[nodiscard]] QPushButton& button() const { return *button_; }

    [[nodiscard]] int widthIn(int room) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPushButton* button_;
};

} // namespace lariat
