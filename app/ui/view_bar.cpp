#include "app/ui/view_bar.h"

#include "app/ui/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QToolButton>

namespace lariat {

ViewBar::ViewBar(QWidget* view) : QFrame(view), button_(new QPushButton) {
    setProperty("bar", true);
    setAttribute(Qt::WA_NoMousePropagation);
    button_->setProperty("primary", true);
    hide();
    view->installEventFilter(this);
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

void ViewBar::present() {
    for (ViewBar* other : parentWidget()->findChildren<ViewBar*>()) {
        if (other != this) {
            other->dismiss();
        }
    }
    place();
    show();
    raise();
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

void ViewBar::place() {
    constexpr int margin = 12;
    constexpr int roomForAxes = 130;
    const QSize room = parentWidget()->size();
    resize(std::min(560, std::max(room.width() - roomForAxes, minimumSizeHint().width())), sizeHint().height());
    move(margin, margin);
}

bool ViewBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void ViewBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        event->ignore();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        button_->click();
    }
}

} // namespace lariat
