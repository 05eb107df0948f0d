#include "core/base/os/process.h"

#include <cstdlib>

#include <process.h>
#include <qt_windows.h>

namespace lariat::os {

std::size_t machineBytes() {
    MEMORYSTATUSEX memory{};
    memory.dwLength = sizeof memory;
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

void growHeapsInStrides() {}

void confineProcess(std::size_t bytes) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);

    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limits.ProcessMemoryLimit = bytes;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    CloseHandle(job);
}

// A QThread would commit all of its stack at once.
void runOnDeepStack(std::function<void()> work) {
    const auto run = [](void* function) {
        (*static_cast<std::function<void()>*>(function))();
        return 0U;
    };
    const auto thread = reinterpret_cast<HANDLE>(
        _beginthreadex(nullptr, deepStackBytes, run, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (thread == nullptr) {
        work();
        return;
    }
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

// _Exit would still let each DLL clean up, and wait for locks whose threads are gone.
void exitAtOnce(int status) {
    TerminateProcess(GetCurrentProcess(), status);
    std::abort();
}

} // namespace lariat::os
