#include "app/editor/errand.h"

#include "core/base/error.h"

#include <utility>

namespace lariat {

Errand::Errand() {
    pool_.setMaxThreadCount(1);
}

Errand::~Errand() {
    cancel();
    pool_.waitForDone();
}

void Errand::start(Work work) {
    cancel();
    progress_ = std::make_shared<Progress>();
    pool_.start([this, progress = progress_, run = std::move(work)] {
        Finish finish;
        try {
            finish = run(*progress);
        } catch (const std::exception& failure) {
            finish = [this, message = messageOf(failure)] { Q_EMIT failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, progress, finish] {
            if (!progress->cancelled()) {
                conclude(finish);
            }
        });
    });
}

void Errand::follow(Work work) {
    if (busy()) {
        next_ = std::move(work);
    } else {
        start(std::move(work));
    }
}

void Errand::cancel() {
    next_ = {};
    pool_.clear();
    if (const std::shared_ptr<Progress> progress = std::exchange(progress_, {})) {
        progress->cancel();
    }
}

void Errand::conclude(const Finish& finish) {
    progress_.reset();
    if (next_) {
        start(std::exchange(next_, {}));
    }
    finish();
}

} // namespace lariat
