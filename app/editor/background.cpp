#include "app/editor/background.h"

#include "core/base/error.h"

#include <QCoreApplication>

namespace lariat {

void Worker::start(Work work) {
    progress_ = std::make_unique<Progress>();
    thread_ = std::jthread([this, task = std::move(work)]() mutable {
        try {
            finish_ = task(*progress_);
        } catch (...) {
            finish_ = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        task = {}; // lets go of its copy of the scene, so that applying the result copies nothing
        done_.release();
        QCoreApplication::postEvent(this, new QEvent(QEvent::User)); // ThreadSanitizer would flag a queued lambda
    });
}

void Worker::cancel() {
    progress_->cancel();
}

void Worker::collect(int patience) {
    if (running() && done_.tryAcquire(1, patience)) {
        thread_.join();
        ended_(std::exchange(finish_, {}));
    }
}

void LatestTask::start(Work work) {
    cancel();
    follow(std::move(work));
}

void LatestTask::follow(Work work) {
    if (worker_.running()) {
        next_ = std::move(work);
    } else {
        worker_.start(std::move(work));
    }
}

void LatestTask::ask(Work work) {
    const int patience = worker_.running() ? 0 : 8;
    follow(std::move(work));
    worker_.collect(patience);
}

void LatestTask::cancel() {
    next_ = {};
    worker_.cancel();
}

void LatestTask::abandon() {
    start([this](Progress&) { return [this] { deleteLater(); }; });
}

void LatestTask::conclude(const Finish& finish) {
    const bool awaited = !worker_.progress().cancelled();
    if (next_) {
        worker_.start(std::exchange(next_, {}));
    }
    try {
        if (awaited) {
            finish();
        }
    } catch (const std::exception& failure) {
        Q_EMIT failed(messageOf(failure));
    }
}

} // namespace lariat
