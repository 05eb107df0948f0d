#pragma once

// Takes the place of the system's calls, so only one source of a program may include it.

#include <QtGlobal>

#ifdef Q_OS_LINUX

#include <cerrno>

#include <unistd.h>

namespace lariat::test {

/// While it lives, every write seems to work, and syncing fails with `error`, as on a network share that is full.
class FailingSync {
public:
    explicit FailingSync(int code) { error = code; }
    FailingSync(const FailingSync&) = delete;
    FailingSync& operator=(const FailingSync&) = delete;
    ~FailingSync() { error = 0; }

    static int result() {
        errno = error;
        return error == 0 ? 0 : -1;
    }

private:
    static inline int error = 0;
};

} // namespace lariat::test

// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" int fsync(int /*descriptor*/) {
    return lariat::test::FailingSync::result();
}

extern "C" int fdatasync(int /*descriptor*/) {
    return lariat::test::FailingSync::result();
}
// NOLINTEND(misc-definitions-in-headers)

#endif
