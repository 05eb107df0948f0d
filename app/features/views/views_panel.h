#pragma once

#include "app/ui/panel.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace lariat {

/// Views kept under names in the document, each with its section and what is hidden.
class ViewsPanel : public Panel {
    Q_OBJECT

public:
    explicit ViewsPanel(Editor& editor);

protected:
    void follow(const Changes& changes) override;

private:
    void listViews();
    void keep();
    [[nodiscard]] QString currentName() const;

    QLineEdit* name_;
    QPushButton* remove_;
    QListWidget* list_;
    QLabel* empty_;
};

} // namespace lariat
