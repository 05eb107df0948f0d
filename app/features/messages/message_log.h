#pragma once

#include "app/editor/editor.h"

#include <QPlainTextEdit>

namespace lariat {

/// Every message since the document was opened, with its details.
class MessageLog : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit MessageLog(Editor& editor, QWidget* parent = nullptr);

private:
    void add(const Message& message);
};

} // namespace lariat
