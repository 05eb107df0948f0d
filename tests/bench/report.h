#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace lariat::bench {

/// The shortest of `runs` calls, in milliseconds.
template <class Work>
double bestOf(int runs, const Work& work) {
    double best = 1e300;
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

[[nodiscard]] double median(std::vector<double> values);

/// Starts a Markdown table.
void heading(const std::string& title);

/// Prints a row of it. `goal` is the most that our time may be as a multiple of the reference's, or 0 for no goal.
/// A reference that is not installed has no time.
void row(const std::string& work, double ms, const std::string& reference = {}, std::optional<double> referenceMs = {},
         double goal = 0);

/// Ends the benchmark with an error unless a timed answer was right.
void require(bool right, const std::string& what);

} // namespace lariat::bench
