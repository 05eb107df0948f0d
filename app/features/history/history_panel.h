#pragma once

#include "app/editor/editor.h"

#include <QWidget>

class QAction;
class QHBoxLayout;

namespace lariat {

/// The steps so far. Choosing one undoes or redoes up to it.
class HistoryPanel : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPanel(Editor& editor, QWidget* parent = nullptr);

    /// Shows a button for `action` under the list.
    void addButton(const QString& text, QAction* action);

private:
    QHBoxLayout* buttons_;
};

} // namespace lariat
