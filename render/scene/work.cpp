#include "render/scene/work.h"

namespace lariat {

QThreadPool& workPool() {
    static QThreadPool pool;
    return pool;
}

QThreadPool& idlePool() {
    static struct IdlePool : QThreadPool {
        IdlePool() {
            setThreadPriority(QThread::IdlePriority);
            setMaxThreadCount(std::max(2, maxThreadCount()));
        }
    } pool;
    return pool;
}

} // namespace lariat
