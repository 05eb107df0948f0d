#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <deque>
#include <functional>
#include <memory>
#include <thread>

namespace lariat {

/// Runs what the user asks for in the order asked, with the long parts off the UI thread. Nothing changes the
/// document while a job is running, so its result still fits when it arrives.
class Jobs : public QObject {
    Q_OBJECT

public:
    using Finish = std::function<void()>;          ///< back on the UI thread
    using Work = std::function<Finish(Progress&)>; ///< on another thread
    using Prepare = std::function<Work()>;         ///< on the UI thread, when the job's turn has come

    ~Jobs() override;

    void run(const QString& label, Prepare prepare);
    /// Calls `quick` now, or after the jobs that came before it.
    void inTurn(Finish quick);
    /// Stops the running job, and forgets those that wait.
    void cancel();
    void dropWaiting() { waiting_.clear(); }

    [[nodiscard]] bool busy() const { return progress_ != nullptr; }
    [[nodiscard]] const QString& label() const { return label_; }
    [[nodiscard]] double fraction() const { return busy() ? progress_->fraction() : 0; }

Q_SIGNALS:
    void busyChanged();
    void failed(const QString& message);

private:
    void advance();
    void start(Work work);
    void attempt(const Finish& step);

    std::deque<std::pair<QString, Prepare>> waiting_;
    QString label_;
    std::unique_ptr<Progress> progress_;
    std::jthread worker_;
    bool advancing_ = false;
};

} // namespace lariat
