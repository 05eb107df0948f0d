#pragma once

#include <cstddef>
#include <functional>

namespace lariat::os {

/// This machine's memory.
[[nodiscard]] std::size_t machineBytes();

/// From now on the heaps of the process grow by 64 MB at a time, and keep as much when they shrink. By default glibc
/// goes a page at a time. Elsewhere this does nothing.
void growHeapsInStrides();

/// From now on allocations past `bytes` fail, beside one deep stack, and a crash leaves no core file and shows no
/// dialog.
void confineProcess(std::size_t bytes);

/// Only the pages that are reached take memory.
inline constexpr unsigned deepStackBytes = sizeof(void*) == 8 ? 1U << 30 : 1U << 27;

/// Runs `work`, which must not throw, with that much stack, or with the usual if the system refuses it.
void runOnDeepStack(std::function<void()> work);

/// Without destructors, and whatever other threads are doing.
[[noreturn]] void exitAtOnce(int status);

} // namespace lariat::os
