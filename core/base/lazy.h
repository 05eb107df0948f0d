#pragma once

#include <atomic>
#include <mutex>

namespace lariat {

/// A value that the first thread to ask for it makes, while the others wait. If that throws, the next one tries again.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(const Make& make) const {
        if (!ready_.load(std::memory_order_acquire)) [[unlikely]] {
            std::call_once(once_, [&] { value_ = make(); });
            ready_.store(true, std::memory_order_release);
        }
        return value_;
    }

private:
    mutable std::atomic<bool> ready_ = false;
    mutable std::once_flag once_;
    mutable T value_{};
};

} // namespace lariat
