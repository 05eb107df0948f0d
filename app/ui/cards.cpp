#include "app/ui/cards.h"

#include "app/ui/fields.h"
#include "app/ui/key_map.h"
#include "app/ui/theme.h"

#include <QAction>
#include <QEvent>
#include <QKeyEvent>
#include <QStyle>
#include <QToolButton>

namespace lariat {

Card::Card(QWidget* view, Qt::Alignment where) : QFrame(view), where_(where) {
    setAttribute(Qt::WA_NoMousePropagation);
    view->installEventFilter(this);
}

void Card::place() {
    const QRect room = parentWidget()->rect().adjusted(12, 12, -12, -12);
    ensurePolished();
    const int width = widthIn(room.width());
    const int height = hasHeightForWidth() ? std::max(40, heightForWidth(width)) : sizeHint().height();
    setGeometry(QStyle::alignedRect(layoutDirection(), where_, {width, height}, room));
}

void Card::present() {
    show();
    raise();
    place();
}

bool Card::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

Notice::Notice(QWidget& parent, const QString& heading, const QString& text)
    : Card(&parent, Qt::AlignCenter), buttons_(new QHBoxLayout) {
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
    place();
}

void Notice::addButton(QAction* action) {
    QPushButton* button = buttonFor(action, QString(action->text()).remove('&'));
    button->setProperty("primary", buttons_->isEmpty());
    buttons_->addWidget(button);
    place();
}

ViewBar::ViewBar(QWidget* view) : Card(view, Qt::AlignTop | Qt::AlignLeft), button_(new QPushButton) {
    setProperty("bar", true);
    button_->setProperty("primary", true);
    hide();
}

void ViewBar::fill(const QList<QWidget*>& widgets, const QString& closeTip) {
    auto* close = new QToolButton;
    close->setIcon(theme::icon("close"));
    close->setToolTip(closeTip);
    connect(close, &QToolButton::clicked, this, &ViewBar::dismiss);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    for (QWidget* widget : widgets + QList<QWidget*>{button_, close}) {
        layout->addWidget(widget, layout->count() == 1 ? 1 : 0);
    }
}

void ViewBar::takeOver() {
    for (ViewBar* other : parentWidget()->findChildren<ViewBar*>()) {
        if (other != this) {
            other->dismiss();
        }
    }
    present();
}

void ViewBar::dismiss() {
    if (isHidden()) {
        return;
    }
    if (isAncestorOf(window()->focusWidget())) {
        parentWidget()->setFocus();
    }
    hide();
    Q_EMIT dismissed();
}

int ViewBar::widthIn(int room) const {
    constexpr int roomForAxes = 106;
    return std::min(560, std::max(room - roomForAxes, minimumSizeHint().width()));
}

void ViewBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        event->ignore();
    } else if (isEnter(event->key())) {
        button_->click();
    }
}

} // namespace lariat
