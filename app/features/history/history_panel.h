#pragma once

#include "app/ui/fields.h"
#include "app/ui/panel.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace lariat {

/// The steps so far. Choosing one undoes or redoes up to it.
class HistoryPanel : public Panel {
    Q_OBJECT

public:
    explicit HistoryPanel(Editor& editor);

    /// Shows a button for `action` under the list.
    void addButton(const QString& text, QAction* action) { buttons_->addWidget(buttonFor(action, text)); }

private:
    QHBoxLayout* buttons_;
};

} // namespace lariat
