#pragma once

#include "app/editor/editor.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QPushButton;

namespace lariat {

/// The latest message, over the foot of `parent`. A note fades, but a failure stays until it is closed or replaced, or
/// the scene changes.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner(Editor& editor, QWidget* parent);

    [[nodiscard]] QString text() const;

protected:
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void display(const Message& message);
    void place();

    QLabel* label_;
    QPushButton* offer_;
    QTimer fade_;
    std::function<void()> accept_;
};

} // namespace lariat
