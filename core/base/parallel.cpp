#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace lariat {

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
    {
        std::vector<std::jthread> others;
        try {
            while (others.size() + 1 < threads) {
                others.emplace_back(drain);
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): those that did start do all the work
        }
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
