#pragma once

#include <QThreadPool>

#include <future>

namespace lariat {

/// Runs `work` at once if it is small, or else in the thread pool.
template <class Work>
auto startWork(bool small, Work work) {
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
    small ? task() : QThreadPool::globalInstance()->start(task);
    return result;
}

template <class T>
bool isReady(const std::future<T>& future, std::chrono::milliseconds patience = {}) {
    return future.wait_for(patience) == std::future_status::ready;
}

} // namespace lariat
