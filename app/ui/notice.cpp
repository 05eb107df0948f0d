#include "app/ui/notice.h"

#include "app/ui/fields.h"
#include "app/ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>
#include <QStyle>

namespace lariat {

Notice::Notice(QWidget& parent, const QString& heading, const QString& text)
    : QFrame(&parent), buttons_(new QHBoxLayout) {
    setObjectName("notice");
    auto* logo = new QLabel;
    logo->setPixmap(theme::icon("lariat").pixmap(QSize(56, 56), devicePixelRatioF()));
    auto* title = new QLabel(heading);
    title->setObjectName("noticeHeading");
    QLabel* explanation = plainLabel(text);
    explanation->setProperty("dim", true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 24, 24, 24);
    layout->setSpacing(10);
    for (QLabel* label : {logo, title, explanation}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    buttons_->setAlignment(Qt::AlignCenter);
    layout->addLayout(buttons_);
    parent.installEventFilter(this);
    place();
}

void Notice::addButton(QAction* action) {
    QPushButton* button = buttonFor(action, QString(action->text()).remove('&'));
    button->setProperty("primary", buttons_->isEmpty());
    buttons_->addWidget(button);
    place();
}

bool Notice::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void Notice::place() {
    const QRect room = parentWidget()->rect().adjusted(12, 12, -12, -12);
    const int width = std::min(440, room.width());
    ensurePolished();
    setGeometry(QStyle::alignedRect(layoutDirection(), Qt::AlignCenter, {width, heightForWidth(width)}, room));
}

} // namespace lariat
