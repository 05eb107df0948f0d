#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QSemaphore>

#include <functional>
#include <memory>
#include <thread>

namespace lariat {

/// Work beside the jobs of which only the latest counts, such as a preview. It changes nothing, and works on copies.
class LatestTask : public QObject {
    Q_OBJECT

public:
    using Finish = std::function<void()>;          ///< back on the UI thread
    using Work = std::function<Finish(Progress&)>; ///< on another thread

    ~LatestTask() override { cancel(); }

    /// Cancels the work before it, which then has no finish.
    void start(Work work);
    /// Lets the work that runs come to its finish first, and takes the place of any that waits. Under a stream of
    /// requests this keeps answering, where `start` might never.
    void follow(Work work);
    /// Like `follow`, but waits a moment, so that a quick answer is in the very next frame.
    void ask(Work work);
    void cancel();

    [[nodiscard]] bool busy() const { return next_ || isAwaited(); }
    [[nodiscard]] double fraction() const { return isAwaited() ? progress_->fraction() : 0; }

Q_SIGNALS:
    /// The work threw.
    void failed(const QString& message);

private:
    [[nodiscard]] bool isAwaited() const { return progress_ && !progress_->cancelled(); }
    void startNext();
    /// If the work ends within that many milliseconds.
    void conclude(int patience);

    std::unique_ptr<Progress> progress_; ///< of the work that runs
    Finish finish_;                      ///< the worker's, until it is joined
    Work next_;
    QSemaphore ended_;
    std::jthread worker_;
};

} // namespace lariat
