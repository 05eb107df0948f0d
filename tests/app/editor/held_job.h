#pragma once

#include "app/editor/jobs.h"
#include "core/base/error.h"

#include <QThread>

namespace lariat::test {

/// A job, "Grinding", that runs until it is told to end, or is cancelled.
class HeldJob {
public:
    explicit HeldJob(Jobs& jobs) {
        const Jobs::Work grind = [state = state_](Progress& progress) -> Jobs::Finish {
            while (*state == Held) {
                progress.report(0.5);
                QThread::msleep(1);
            }
            if (*state == Failing) {
                throw Error("It broke.");
            }
            return [] {};
        };
        jobs.runWork("Grinding", grind);
    }

    void finish() { *state_ = Finishing; }
    void fail() { *state_ = Failing; }

private:
    enum State { Held, Finishing, Failing };

    std::shared_ptr<std::atomic<State>> state_ = std::make_shared<std::atomic<State>>(Held);
};

} // namespace lariat::test
