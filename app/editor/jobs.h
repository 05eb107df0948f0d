#pragma once

#include "app/editor/background.h"

#include <QTimer>
#include <deque>
#include <optional>

namespace lariat {

/// Runs requests in the order in which they were made, with their long parts off the UI thread, one at a time.
/// `Editor` changes its document only in a request's turn, so a job's result still fits when it arrives.
///
/// What a request asks for during its own turn follows it directly. When a job fails or is cancelled, what waits is
/// dropped, since it was asked for on the assumption that the job would work.
class Jobs : public QObject {
    Q_OBJECT

public:
    using Finish = Worker::Finish;
    using Work = Worker::Work;
    using Prepare = std::function<Work()>; ///< on the UI thread, when the job's turn has come

    Jobs() { connect(&ticks_, &QTimer::timeout, this, &Jobs::progressed); }

    void run(const QString& label, Prepare prepare);
    /// For work that needs nothing of the document as it will be in its turn.
    void runWork(const QString& label, Work work) {
        run(label, [prepared = std::move(work)] { return prepared; });
    }
    /// Calls `quick` now, or after the jobs that came before it. With a `label`, it is listed while it waits.
    void inTurn(Finish quick, const QString& label = {});
    /// The same for leaving the document, as Close and Open do. It takes the place of another such request, and stays
    /// when a job is cancelled, though not when one fails: the user should see why.
    void leave(const QString& label, Finish quick);
    /// A job that the user did not ask for. It goes behind all that waits, unless it is there already, and
    /// nothing is dropped with it.
    void runChore(const QString& label, Prepare prepare);
    void cancel() { worker_.cancel(); }

    [[nodiscard]] bool busy() const { return worker_.running(); }
    /// No job runs, and no request is having its turn, as one that shows a dialog is.
    [[nodiscard]] bool idle() const { return !busy() && !followUps_; }
    [[nodiscard]] const QString& label() const { return label_; }
    [[nodiscard]] double fraction() const { return busy() ? worker_.progress().fraction() : 0; }
    /// The labels of what the user has asked for since the running job began.
    [[nodiscard]] QStringList waiting() const;
    /// The label of the request to leave that waits, or nothing.
    [[nodiscard]] QString leaving() const;

Q_SIGNALS:
    void busyChanged();
    /// Now and then while jobs run, and when the last has ended. A quick job is never told of before that.
    void progressed();
    /// A job threw, or later requests were dropped with it.
    void failed(const QString& message);

private:
    struct Request {
        enum Kind { Asked, FollowUp, Leaving, Chore };

        QString label;
        Prepare prepare;
        Kind kind;
    };

    void add(Request request);
    void advance();
    void conclude(const Finish& finish);
    void attempt(const Finish& step);
    /// `reason` is empty if the job was cancelled.
    void dropWaiting(const QString& reason);

    std::deque<Request> waiting_;
    std::optional<std::ptrdiff_t> followUps_; ///< how many the present turn has made; empty between turns
    QString label_;
    bool isChore_ = false; ///< the request whose turn it is, or whose job runs
    QTimer ticks_;
    Worker worker_{std::bind_front(&Jobs::conclude, this)};
};

} // namespace lariat
