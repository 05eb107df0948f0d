#pragma once

#include "app/editor/editor.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace lariat {

/// Views kept under names in the document, each with its section and what is hidden.
class ViewsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ViewsPanel(Editor& editor);

private:
    void listViews();
    void keep();
    [[nodiscard]] QString currentName() const;

    Editor& editor_;
    QLineEdit* name_;
    QPushButton* remove_;
    QListWidget* list_;
    QLabel* empty_;
};

} // namespace lariat
