#pragma once

#include "app/editor/editor.h"

#include "app/ui/cards.h"
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace lariat {

/// The latest message, over the foot of `parent`. A note fades, but a failure stays until it is closed or replaced, or
/// the scene changes.
class Banner : public Card {
    Q_OBJECT

public:
    Banner(Editor& editor, QWidget* parent);

    [[nodiscard]] QString text() const;

protected:
    void hideEvent(QHideEvent* event) override;
    [[nodiscard]] int widthIn(int room) const override;

private:
    void display(const Message& message);

    QLabel* label_;
    QPushButton* offer_;
    QTimer fade_;
    std::function<void()> accept_;
};

/// Says, over the head of `parent`, that Close or Open waits for a job, and offers to stop that.
class WaitingNotice : public Card {
    Q_OBJECT

public:
    WaitingNotice(Jobs& jobs, QWidget* parent);

private:
    [[nodiscard]] int widthIn(int room) const override { return std::min(room, 480); }
    void follow();

    Jobs& jobs_;
    QLabel* label_;
};

} // namespace lariat
