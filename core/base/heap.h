#pragma once

namespace lariat {

/// From now on the heaps of the process grow by 64 MB at a time, and keep as much when they shrink. By default glibc
/// goes a page at a time. Elsewhere this does nothing.
void growHeapsInStrides();

} // namespace lariat
