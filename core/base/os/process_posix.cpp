#include "core/base/os/process.h"

#include <QThread>

#include <cstdlib>

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lariat::os {

std::size_t machineBytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void growHeapsInStrides() {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

void confineProcess([[maybe_unused]] std::size_t bytes) {
#ifndef LARIAT_SANITIZED // sanitizers reserve terabytes
    const auto lower = [](auto resource, rlim_t most) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
            limit.rlim_cur = most;
            setrlimit(resource, &limit);
        }
    };
    lower(RLIMIT_DATA, deepStackBytes + bytes);
    lower(RLIMIT_CORE, 0);
#endif
}

void runOnDeepStack(std::function<void()> work) {
    const std::unique_ptr<QThread> worker(QThread::create(std::ref(work)));
    worker->setStackSize(deepStackBytes);
    worker->start();
    if (!worker->isRunning() && !worker->isFinished()) {
        work();
    }
    worker->wait();
}

void exitAtOnce(int status) {
    std::_Exit(status);
}

} // namespace lariat::os
