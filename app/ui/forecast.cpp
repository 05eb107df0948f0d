#include "app/ui/forecast.h"

#include "app/ui/form_dialog.h"

namespace lariat {
namespace {

/// It belongs to the window, so that closing a dialog never waits for work that is slow to cancel.
Errand* errandOf(QObject& window) {
    auto* errand = window.findChild<Errand*>("forecasts", Qt::FindDirectChildrenOnly);
    if (errand == nullptr) {
        errand = new Errand;
        errand->setParent(&window);
        errand->setObjectName("forecasts");
    }
    return errand;
}

} // namespace

Forecast::Forecast(FormDialog& dialog, int lines, std::function<Work()> prepare)
    : dialog_(dialog), prepare_(std::move(prepare)), errand_(errandOf(*dialog.parent())) {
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
    connect(errand_, &Errand::failed, this, &Forecast::conclude);
    connect(&dialog, &FormDialog::edited, this, [this] {
        errand_->cancel();
        showWaiting();
        pause_.start(250);
    });
    start();
}

Forecast::~Forecast() {
    errand_->cancel();
}

void Forecast::start() {
    if (!dialog_.valid()) {
        conclude({});
        return;
    }
    errand_->start([this, work = prepare_()](Progress& progress) -> Errand::Finish {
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
    const auto percent = static_cast<int>(errand_->fraction() * 100);
    setText(percent == 0 ? tr("Working it out…") : tr("Working it out… %1%").arg(percent));
    setEnabled(false);
}

void Forecast::conclude(const QString& text) {
    ticks_.stop();
    setText(text);
    setEnabled(true);
}

} // namespace lariat
