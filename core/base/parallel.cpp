#include "core/base/parallel.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <utility>

namespace lariat {
namespace {

/// Calls `drain` here, and on as many `helpers` of Qt's pool as come before that has returned.
void drainOnPool(std::size_t helpers, const std::function<void()>& drain) {
    struct Gate {
        std::shared_mutex mutex;
        bool open = true;
    };
    const auto gate = std::make_shared<Gate>();
    const auto close = qScopeGuard([&] {
        const std::unique_lock alone(gate->mutex);
        gate->open = false;
    });
    for (std::size_t i = 0; i < helpers; ++i) {
        QThreadPool::globalInstance()->start([gate, &drain] {
            if (const std::shared_lock helping(gate->mutex); gate->open) {
                drain();
            }
        });
    }
    drain();
}

} // namespace

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    static const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    static thread_local bool sharingCores = false;
    const std::size_t threads = sharingCores ? 1 : std::min(cores, (count + grain - 1) / grain);

    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto drain = [&] {
        const bool before = std::exchange(sharingCores, sharingCores || threads > 1);
        try {
            for (std::size_t begin = next.fetch_add(grain); begin < count && !failed; begin = next.fetch_add(grain)) {
                work(begin, std::min(count, begin + grain));
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
        sharingCores = before;
    };
    if (threads > 1) {
        drainOnPool(threads - 1, drain);
    } else {
        drain();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallelEach(std::size_t count, const std::function<void(std::size_t)>& work) {
    parallelFor(count, 1, [&](std::size_t item, std::size_t) { work(item); });
}

} // namespace lariat
