#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QSemaphore>

#include <functional>
#include <memory>
#include <thread>

namespace lariat {

/// Does one piece of work at a time on another thread. All that the window does in the background goes through one.
class Worker : public QObject {
public:
    using Finish = std::function<void()>;          ///< back on the UI thread
    using Work = std::function<Finish(Progress&)>; ///< on another thread, with copies of all that it reads

    /// `ended` gets the finish of each piece of work. If the work threw, its finish throws the same.
    explicit Worker(std::function<void(const Finish&)> ended) : ended_(std::move(ended)) {}
    ~Worker() override { cancel(); }

    /// Only while none is running.
    void start(Work work);
    void cancel();
    /// Ends the work here and now, if it is done within so many milliseconds, or with -1 whenever it is.
    void collect(int patience);

    [[nodiscard]] bool running() const { return thread_.joinable(); }
    /// Of the work that runs, or else of the last.
    [[nodiscard]] const Progress& progress() const { return *progress_; }

protected:
    void customEvent(QEvent* /*done*/) override { collect(0); }

private:
    std::function<void(const Finish&)> ended_;
    std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
    Finish finish_; ///< the thread's, until it is joined
    QSemaphore done_;
    std::jthread thread_;
};

/// Work beside the jobs of which only the latest counts, such as a preview. It changes nothing.
class LatestTask : public QObject {
    Q_OBJECT

public:
    using Finish = Worker::Finish;
    using Work = Worker::Work;

    /// Cancels the work before it, which then has no finish.
    void start(Work work);
    /// Lets the work that runs come to its finish first, and takes the place of any that waits. Under a stream of
    /// requests this keeps answering, where `start` might never.
    void follow(Work work);
    /// Like `follow`, but waits a moment, so that a quick answer is in the very next frame.
    void ask(Work work);
    void cancel();
    /// Cancels, and deletes this once the work has ended, so that nobody waits for it.
    void abandon();

    [[nodiscard]] bool busy() const { return next_ || isAwaited(); }
    [[nodiscard]] double fraction() const { return isAwaited() ? worker_.progress().fraction() : 0; }

Q_SIGNALS:
    /// The work threw.
    void failed(const QString& message);

private:
    [[nodiscard]] bool isAwaited() const { return worker_.running() && !worker_.progress().cancelled(); }
    void conclude(const Finish& finish);

    Work next_;
    Worker worker_{std::bind_front(&LatestTask::conclude, this)};
};

} // namespace lariat
