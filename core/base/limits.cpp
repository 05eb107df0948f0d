#include "core/base/limits.h"

#include <limits>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace lariat::limits {

std::size_t machineBytes() {
#ifdef Q_OS_UNIX
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#else
    return std::numeric_limits<std::size_t>::max();
#endif
}

} // namespace lariat::limits
