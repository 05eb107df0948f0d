#pragma once

#include "app/features/inspector/summary.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace lariat {

/// What is selected of faces, and what can be done with them.
class FacePanel : public QWidget {
    Q_OBJECT

public:
    FacePanel();

    /// They stand in rows of two.
    void addButton(const QString& text, QAction* action);
    void display(const Summary& summary);

private:
    QLabel* count_;
    QLabel* area_;
    QLabel* size_;
    QGridLayout* buttons_;
};

} // namespace lariat
