#include "app/editor/jobs.h"

#include "core/base/error.h"

#include <QScopedValueRollback>

namespace lariat {

Jobs::~Jobs() {
    cancel();
}

void Jobs::run(const QString& label, Prepare prepare) {
    waiting_.emplace_back(label, std::move(prepare));
    advance();
}

void Jobs::inTurn(Finish quick) {
    run({}, [step = std::move(quick)] {
        step();
        return Work();
    });
}

void Jobs::cancel() {
    dropWaiting();
    if (busy()) {
        progress_->cancel();
    }
}

void Jobs::advance() {
    if (advancing_) {
        return;
    }
    const QScopedValueRollback guard(advancing_, true);
    while (!busy() && !waiting_.empty()) {
        const std::pair job = std::move(waiting_.front());
        waiting_.pop_front();
        attempt([&] {
            if (Work work = job.second()) {
                label_ = job.first;
                start(std::move(work));
            }
        });
    }
}

void Jobs::start(Work work) {
    progress_ = std::make_unique<Progress>();
    worker_ = std::jthread([this, task = std::move(work)]() mutable {
        Finish finish;
        try {
            finish = task(*progress_);
        } catch (...) {
            finish = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        task = {}; // lets go of its copy of the scene, so that applying the result copies nothing
        QMetaObject::invokeMethod(this, [this, step = std::move(finish)] {
            worker_.join();
            progress_.reset();
            attempt(step);
            advance();
            Q_EMIT busyChanged();
        });
    });
    Q_EMIT busyChanged();
}

void Jobs::attempt(const Finish& step) {
    try {
        step();
    } catch (const Cancelled&) {
        dropWaiting();
    } catch (const std::exception& failure) {
        dropWaiting(); // they were asked for on the assumption that this would work
        Q_EMIT failed(messageOf(failure));
    }
}

} // namespace lariat
