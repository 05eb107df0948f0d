#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace lariat {

/// A card in the middle of `parent`, for when that has nothing to show.
class Notice : public QFrame {
public:
    Notice(QWidget& parent, const QString& heading, const QString& text);

    void addButton(QAction* action);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QBoxLayout* buttons_;
};

} // namespace lariat
