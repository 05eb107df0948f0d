#pragma once

#include <QThreadPool>

#include <future>

namespace lariat {

/// Where the renderer has something worked out.
enum class Executor {
    Caller,
    Pool,
    IdlePool ///< on cores that have nothing else to do
};

/// Never Qt's global one, since QPainter waits for that to fill a large area, and the window would freeze meanwhile.
[[nodiscard]] QThreadPool& workPool();
[[nodiscard]] QThreadPool& idlePool();

template <class Work>
auto startWork(Executor worker, Work work) {
    // Not a packaged_task, whose future would keep `work`, and with it the source, alive.
    const auto promise = std::make_shared<std::promise<decltype(work())>>();
    auto result = promise->get_future();
    const auto task = [promise, make = std::move(work)] {
        try {
            promise->set_value(make());
        } catch (...) {
            promise->set_exception(std::current_exception());
        }
    };
    if (worker == Executor::Caller) {
        task();
    } else {
        (worker == Executor::Pool ? workPool() : idlePool()).start(task);
    }
    return result;
}

/// False too if no work was started.
template <class T>
bool isReady(const std::future<T>& future, std::chrono::milliseconds patience = {}) {
    return future.valid() && future.wait_for(patience) == std::future_status::ready;
}

} // namespace lariat
