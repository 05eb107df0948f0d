#include "app/features/messages/banner.h"

#include "app/ui/fields.h"
#include "app/ui/theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QStyle>
#include <QToolButton>

namespace lariat {

Banner::Banner(Editor& editor, QWidget* parent)
    : Card(parent, Qt::AlignHCenter | Qt::AlignBottom), label_(plainLabel()), offer_(new QPushButton) {
    setObjectName("banner");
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
    if (message.kind == Message::Failure || message.accept) {
        fade_.stop();
    } else {
        fade_.start();
    }
    present();
}

// An offer may hold on to the nodes' ids.
void Banner::hideEvent(QHideEvent* /*event*/) {
    if (isHidden()) {
        accept_ = {};
    }
}

int Banner::widthIn(int room) const {
    return std::min(room, label_->fontMetrics().horizontalAdvance(label_->text()) +
                              (offer_->isHidden() ? 0 : offer_->sizeHint().width()) + 90);
}

WaitingNotice::WaitingNotice(Jobs& jobs, QWidget* parent)
    : Card(parent, Qt::AlignHCenter | Qt::AlignTop), jobs_(jobs), label_(plainLabel()) {
    setObjectName("banner");
    auto* stop = new QPushButton(tr("Stop the Job"));
    stop->setToolTip(tr("Leave the scene as it was before the job, and go on (Ctrl+.)"));
    stop->setProperty("primary", true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(label_, 1);
    layout->addWidget(stop);
    hide();

    connect(&jobs, &Jobs::progressed, this, &WaitingNotice::follow);
    connect(stop, &QPushButton::clicked, &jobs, &Jobs::cancel);
}

void WaitingNotice::follow() {
    if (const QString leaving = jobs_.leaving(); leaving.isEmpty()) {
        hide();
    } else {
        label_->setText(tr("“%1” waits for “%2” to finish.").arg(leaving, jobs_.label()));
        present();
    }
}

} // namespace lariat
