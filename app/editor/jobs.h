#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

namespace lariat {

/// Runs what the user asks for in the order asked, with the long parts off the UI thread. Nothing changes the
/// document while a job is running, so its result still fits when it arrives.
///
/// What a request asks for during its own turn follows it directly. When a job fails or is cancelled, all that waits
/// is dropped, since it was asked for on the assumption that the job would work.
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
    void cancel();

    [[nodiscard]] bool busy() const { return progress_ != nullptr; }
    [[nodiscard]] const QString& label() const { return label_; }
    [[nodiscard]] double fraction() const { return busy() ? progress_->fraction() : 0; }

Q_SIGNALS:
    void busyChanged();
    /// A job threw, or later requests were dropped with it.
    void failed(const QString& message);

private:
    struct Request {
        QString label;
        Prepare prepare;
        bool followsUp; ///< it was made in another request's turn
    };

    void advance();
    void dropWaiting(const QString& reason);
    void start(Work work);
    void attempt(const Finish& step);

    std::deque<Request> waiting_;
    std::optional<std::ptrdiff_t> followUps_; ///< how many the present turn has made; empty between turns
    QString label_;
    std::unique_ptr<Progress> progress_;
    std::jthread worker_;
};

} // namespace lariat
