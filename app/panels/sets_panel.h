#pragma once

#include "app/editor/editor.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace lariat {

/// Selections kept under names in the document.
class SetsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SetsPanel(Editor& editor, QWidget* parent = nullptr);

private:
    void listSets();
    void updateButtons();
    void keep();
    void selectCurrent();

    Editor& editor_;
    QLineEdit* name_;
    QPushButton* keep_;
    QPushButton* remove_;
    QListWidget* list_;
    QLabel* empty_;
};

} // namespace lariat
