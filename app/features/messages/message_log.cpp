#include "app/features/messages/message_log.h"

#include "app/ui/theme.h"

#include <QScrollBar>
#include <QTextBlock>

namespace lariat {

MessageLog::MessageLog(Editor& editor, QWidget* parent) : QPlainTextEdit(parent) {
    setReadOnly(true);
    setTabChangesFocus(true);
    setMaximumBlockCount(2000);
    setViewportMargins(4, 0, 0, 4);
    setPlaceholderText(tr("Warnings and reports appear here."));
    setToolTip(tr("What was read, written, repaired or left out"));
    connect(&editor, &Editor::message, this, &MessageLog::add);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything) {
            clear();
        }
    });
}

void MessageLog::add(const Message& message) {
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    const auto addLine = [&](const QString& line, const QColor& colour) {
        QTextCharFormat format;
        format.setForeground(colour);
        end.insertText(document()->isEmpty() ? line : '\n' + line, format);
    };
    addLine(message.text, message.kind == Message::Failure ? theme::leaving.lighter(120) : theme::text);
    const QTextCursor first(end.block());
    for (const QString& detail : message.details) {
        addLine(QStringLiteral("• ") + detail, theme::selected.lighter(140));
    }
    // As much of it as fits, from its first line on.
    for (const QTextCursor& place : {end, first}) {
        setTextCursor(place);
        ensureCursorVisible();
    }
}

} // namespace lariat
