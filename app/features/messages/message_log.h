#pragma once

#include "app/ui/panel.h"

#include <QPlainTextEdit>

namespace lariat {

/// Every message since the document was opened, with its details.
class MessageLog : public Panel {
    Q_OBJECT

public:
    explicit MessageLog(Editor& editor);

protected:
    void follow(const Changes& changes) override;

private:
    void add(const Message& message);

    QPlainTextEdit* text_;
};

} // namespace lariat
