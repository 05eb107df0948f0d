#include "app/editor/latest_task.h"

#include "core/base/error.h"

#include <utility>

namespace lariat {

void LatestTask::start(Work work) {
    cancel();
    follow(std::move(work));
}

void LatestTask::follow(Work work) {
    next_ = std::move(work);
    if (!worker_.joinable()) {
        startNext();
    }
}

void LatestTask::ask(Work work) {
    const int patience = worker_.joinable() ? 0 : 8;
    follow(std::move(work));
    conclude(patience);
}

void LatestTask::cancel() {
    next_ = {};
    if (progress_) {
        progress_->cancel();
    }
}

void LatestTask::startNext() {
    auto progress = std::make_unique<Progress>();
    worker_ = std::jthread([this, &watched = *progress, work = std::exchange(next_, {})]() mutable {
        try {
            finish_ = work(watched);
        } catch (const std::exception& failure) {
            finish_ = [this, message = messageOf(failure)] { Q_EMIT failed(message); };
        }
        work = {}; // it may hold the last copy of a large scene
        ended_.release();
        QMetaObject::invokeMethod(this, [this] { conclude(0); });
    });
    progress_ = std::move(progress); // only now, since a thread may fail to start
}

void LatestTask::conclude(int patience) {
    if (!ended_.tryAcquire(1, patience)) {
        return;
    }
    worker_.join();
    const bool awaited = isAwaited();
    const Finish finish = std::exchange(finish_, {});
    progress_.reset();
    if (next_) {
        startNext();
    }
    if (awaited) {
        finish();
    }
}

} // namespace lariat
