#pragma once

#include "app/editor/editor.h"

#include <QListView>

namespace lariat {

/// The steps so far. Choosing one undoes or redoes up to it.
class HistoryPanel : public QListView {
    Q_OBJECT

public:
    explicit HistoryPanel(Editor& editor, QWidget* parent = nullptr);
};

} // namespace lariat
