#pragma once

#include <QMutex>

#include <atomic>

namespace lariat {

/// A value that the first thread to ask for it makes, while the others wait. If that throws, the next one tries again.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(const Make& make) const {
        if (!ready_.load(std::memory_order_acquire)) [[unlikely]] {
            const QMutexLocker lock(&making_); // under MinGW, std::call_once stays locked after an exception
            if (!ready_.load(std::memory_order_acquire)) {
                value_ = make();
                ready_.store(true, std::memory_order_release);
            }
        }
        return value_;
    }

private:
    mutable std::atomic<bool> ready_ = false;
    mutable QMutex making_;
    mutable T value_{};
};

} // namespace lariat
