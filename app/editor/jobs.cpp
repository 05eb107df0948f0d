#include "app/editor/jobs.h"

#include "core/base/error.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace lariat {

Jobs::~Jobs() {
    cancel();
}

void Jobs::run(const QString& label, Prepare prepare) {
    if (followUps_) {
        waiting_.insert(waiting_.begin() + (*followUps_)++, {label, std::move(prepare), true});
    } else {
        waiting_.push_back({label, std::move(prepare), false});
        advance();
    }
}

void Jobs::inTurn(Finish quick) {
    run({}, [step = std::move(quick)] {
        step();
        return Work();
    });
}

void Jobs::cancel() {
    if (busy()) {
        progress_->cancel();
    }
}

void Jobs::advance() {
    while (!busy() && !waiting_.empty()) {
        const Request request = std::move(waiting_.front());
        waiting_.pop_front();
        attempt([&] {
            if (Work work = request.prepare()) {
                label_ = request.label;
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
        const QScopedValueRollback turn(followUps_, std::optional<std::ptrdiff_t>(0));
        step();
    } catch (const Cancelled&) {
        dropWaiting({});
    } catch (const std::exception& failure) {
        dropWaiting(messageOf(failure));
    }
}

void Jobs::dropWaiting(const QString& reason) {
    const bool usersOwn = !std::ranges::all_of(std::exchange(waiting_, {}), &Request::followsUp);
    if (usersOwn) {
        Q_EMIT failed(tr("%1 What you asked for meanwhile, saving included, was not done.").arg(reason).trimmed());
    } else if (!reason.isEmpty()) {
        Q_EMIT failed(reason);
    }
}

} // namespace lariat
