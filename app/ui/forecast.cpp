#include "app/ui/forecast.h"

#include "app/ui/form_dialog.h"

namespace lariat {

Forecast::Forecast(FormDialog& dialog, int lines, std::function<Work()> prepare)
    : dialog_(dialog), prepare_(std::move(prepare)), task_(new LatestTask) {
    task_->setParent(dialog.parent()); // so that closing the dialog never waits for work that is slow to cancel
    setObjectName("forecast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignTop);
    setMinimumHeight(lines * fontMetrics().lineSpacing());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    dialog.add(this);

    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Forecast::start);
    connect(&ticks_, &QTimer::timeout, this, &Forecast::showWaiting);
    connect(task_, &LatestTask::failed, this, &Forecast::conclude);
    connect(&dialog, &FormDialog::edited, this, [this] {
        task_->cancel();
        showWaiting();
        pause_.start(250);
    });
    start();
}

Forecast::~Forecast() {
    task_->abandon();
}

void Forecast::start() {
    if (!dialog_.valid()) {
        conclude({});
        return;
    }
    task_->start([this, work = prepare_()](Progress& progress) -> LatestTask::Finish {
        return [this, outcome = work(progress)] {
            if (outcome.show) {
                outcome.show();
            }
            conclude(outcome.text);
        };
    });
    showWaiting();
    ticks_.start(300);
}

void Forecast::showWaiting() {
    const auto percent = static_cast<int>(task_->fraction() * 100);
    setText(percent == 0 ? tr("Working it out…") : tr("Working it out… %1%").arg(percent));
    setEnabled(false);
}

void Forecast::conclude(const QString& text) {
    ticks_.stop();
    setText(text);
    setEnabled(true);
}

} // namespace lariat
