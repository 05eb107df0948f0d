#pragma once

#include <atomic>
#include <exception>

namespace lariat {

/// Thrown out of a long job that was asked to stop.
struct Cancelled : std::exception {};

/// The line between a long job and whoever watches it. Any thread may use it.
class Progress {
public:
    /// Records how much is done, from 0 to 1. Throws `Cancelled` if the job should stop.
    void report(double fraction) {
        fraction_.store(fraction, std::memory_order_relaxed);
        if (cancelled()) {
            throw Cancelled();
        }
    }
    void report(std::size_t done, std::size_t total) { report(static_cast<double>(done) / static_cast<double>(total)); }

    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
    [[nodiscard]] double fraction() const { return fraction_.load(std::memory_order_relaxed); }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace lariat
