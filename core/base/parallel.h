#pragma once

#include <cstddef>
#include <functional>

namespace lariat {

/// Calls `work(begin, end)` on all cores, for slices of [0, count) that are `grain` long and start at its multiples.
/// The first exception stops the rest and is thrown here. A call from inside another stays on its own thread.
void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// The same, for items that are each worth a slice.
void parallelEach(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace lariat
