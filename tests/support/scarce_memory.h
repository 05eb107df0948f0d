#pragma once

// Replaces the program's operator new, so only one source of a suite may include it.
#include <QScopeGuard>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace lariat::test {

/// How many allocations this thread is still granted. After them, all fail. Negative: no limit.
inline thread_local long granted = -1;

/// Whether `work` ran out of its `allocations`.
template <class Work>
bool runsOut(long allocations, const Work& work) {
    const auto lift = qScopeGuard([] { granted = -1; });
    granted = allocations;
    try {
        work();
        return false;
    } catch (const std::bad_alloc&) {
        return true;
    }
}

} // namespace lariat::test

// NOLINTBEGIN(misc-definitions-in-headers): these may not be inline
void* operator new(std::size_t size) {
    void* block = lariat::test::granted == 0 ? nullptr : std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    lariat::test::granted -= lariat::test::granted > 0 ? 1 : 0;
    return block;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return lariat::test::granted == 0 ? nullptr : std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
// NOLINTEND(misc-definitions-in-headers)
