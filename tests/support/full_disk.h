#pragma once

#include <QtGlobal>

#ifdef Q_OS_UNIX
#include <csignal>

#include <sys/resource.h>

namespace lariat::test {

/// While it lives, this process finds the disk full once a file has `bytes` bytes. `onFull` is then called.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes, void (*onFull)(int) = SIG_IGN) : handler_(std::signal(SIGXFSZ, onFull)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

} // namespace lariat::test
#endif
