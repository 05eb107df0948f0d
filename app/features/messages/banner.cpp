#include "app/features/messages/banner.h"

#include "app/ui/fields.h"
#include "app/ui/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace lariat {

Banner::Banner(Editor& editor, QWidget* parent) : QFrame(parent), label_(plainLabel()), offer_(new QPushButton) {
    setObjectName("banner");
    setAttribute(Qt::WA_NoMousePropagation);
    auto* dismiss = new QToolButton;
    dismiss->setIcon(theme::icon("close"));
    dismiss->setToolTip(tr("Close this. It stays in the Messages panel."));
    offer_->setToolTip(tr("Do what this message offers"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(label_, 1);
    layout->addWidget(offer_);
    layout->addWidget(dismiss);
    hide();
    parent->installEventFilter(this);

    fade_.setSingleShot(true);
    fade_.setInterval(std::chrono::seconds(12));
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(offer_, &QPushButton::clicked, this, [this] {
        const std::function<void()> accept = accept_;
        hide();
        accept();
    });
    connect(&editor, &Editor::message, this, &Banner::display);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.picture && !changes.renumbering) {
            hide();
        }
    });
}

QString Banner::text() const {
    return isVisible() ? label_->text() : QString();
}

void Banner::display(const Message& message) {
    const qsizetype count = message.details.size();
    label_->setText(message.text.left(600) +
                    (count == 0 ? QString()
                                : (count == 1 ? tr(". See the warning in Messages.")
                                              : tr(". See the %1 warnings in Messages.").arg(count))));
    offer_->setText(message.offer);
    offer_->setToolTip(message.offerTip);
    offer_->setVisible(!message.offer.isEmpty());
    accept_ = message.accept;
    setProperty("kind", static_cast<int>(message.kind));
    style()->polish(this);
    message.kind == Message::Failure || message.accept ? fade_.stop() : fade_.start();
    show();
    raise();
    place();
}

// An offer may hold on to the nodes' ids.
void Banner::hideEvent(QHideEvent* /*event*/) {
    if (isHidden()) {
        accept_ = {};
    }
}

bool Banner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void Banner::place() {
    const QRect room = parentWidget()->rect().adjusted(12, 12, -12, -12);
    const int unwrapped = label_->fontMetrics().horizontalAdvance(label_->text()) +
                          (offer_->isHidden() ? 0 : offer_->sizeHint().width()) + 90;
    const int width = std::min(room.width(), unwrapped);
    setGeometry(QStyle::alignedRect(layoutDirection(), Qt::AlignHCenter | Qt::AlignBottom,
                                    {width, std::max(40, heightForWidth(width))}, room));
}

} // namespace lariat
