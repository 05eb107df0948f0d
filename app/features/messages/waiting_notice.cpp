#include "app/features/messages/waiting_notice.h"

#include "app/ui/fields.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

namespace lariat {

WaitingNotice::WaitingNotice(Jobs& jobs, QWidget* parent) : QFrame(parent), jobs_(jobs), label_(plainLabel()) {
    setObjectName("banner");
    setAttribute(Qt::WA_NoMousePropagation);
    auto* stop = new QPushButton(tr("Stop the Job"));
    stop->setToolTip(tr("Leave the scene as it was before the job, and go on (Ctrl+.)"));
    stop->setProperty("primary", true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(label_, 1);
    layout->addWidget(stop);
    hide();

    poll_.setInterval(std::chrono::milliseconds(150)); // a shorter wait is never shown
    connect(&poll_, &QTimer::timeout, this, &WaitingNotice::follow);
    connect(&jobs, &Jobs::busyChanged, this, [this] { jobs_.busy() ? poll_.start() : follow(); });
    connect(stop, &QPushButton::clicked, &jobs, &Jobs::cancel);
}

void WaitingNotice::follow() {
    if (!jobs_.busy()) {
        poll_.stop();
    }
    const QString leaving = jobs_.leaving();
    if (!leaving.isEmpty()) {
        label_->setText(tr("“%1” waits for “%2” to finish.").arg(leaving, jobs_.label()));
        const QRect room = parentWidget()->rect().adjusted(12, 12, -12, -12);
        const int width = std::min(room.width(), 480);
        setGeometry(QStyle::alignedRect(layoutDirection(), Qt::AlignHCenter | Qt::AlignTop,
                                        {width, std::max(40, heightForWidth(width))}, room));
        raise();
    }
    setVisible(!leaving.isEmpty());
}

} // namespace lariat
