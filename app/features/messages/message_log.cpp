#include "app/features/messages/message_log.h"

#include "app/features/messages/banner.h"
#include "app/features/workspace.h"
#include "app/ui/theme.h"

#include <QScrollBar>
#include <QTextBlock>

namespace lariat {

MessageLog::MessageLog(Editor& editor)
    : Panel(editor, {"messages", tr("Messages"), LowerLeft, "Alt+6"}), text_(new QPlainTextEdit) {
    text_->setReadOnly(true);
    text_->setTabChangesFocus(true);
    text_->setMaximumBlockCount(2000);
    fillWith(text_);
    text_->document()->setDocumentMargin(6);
    setFocusProxy(text_);
    text_->setPlaceholderText(tr("Warnings and reports appear here."));
    text_->setToolTip(tr("What was read, written, repaired or left out"));
    connect(&editor, &Editor::message, this, &MessageLog::add);
}

void MessageLog::follow(const Changes& changes) {
    if (changes.everything) {
        text_->clear();
    }
}

void MessageLog::add(const Message& message) {
    QTextCursor end(text_->document());
    end.movePosition(QTextCursor::End);
    const auto addLine = [&](const QString& line, const QColor& colour) {
        QTextCharFormat format;
        format.setForeground(colour);
        end.insertText(text_->document()->isEmpty() ? line : '\n' + line, format);
    };
    if (!text_->document()->isEmpty()) {
        QTextCharFormat gap;
        gap.setFontPointSize(3);
        end.insertBlock({}, gap);
    }
    addLine(message.text, message.kind == Message::Failure ? theme::leaving.lighter(120) : theme::text);
    const QTextCursor first(end.block());
    for (const QString& detail : message.details) {
        addLine(QStringLiteral("• ") + detail, theme::selected.lighter(140));
    }
    if (!message.details.isEmpty()) {
        dock()->show();
        dock()->raise();
    }
    // As much of it as fits, from its first line on.
    for (const QTextCursor& place : {end, first}) {
        text_->setTextCursor(place);
        text_->ensureCursorVisible();
    }
}

void Features::messages(Workspace& window) {
    Editor& editor = window.editor();
    window.add(new MessageLog(editor));
    new Banner(editor, &window.viewport());
    new WaitingNotice(editor.jobs(), &window.viewport());
}

} // namespace lariat
