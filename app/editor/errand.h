#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <memory>

namespace lariat {

/// Work beside the jobs of which only the latest counts, such as a preview. It changes nothing, and works on copies.
class Errand : public QObject {
    Q_OBJECT

public:
    using Finish = std::function<void()>;          ///< back on the UI thread
    using Work = std::function<Finish(Progress&)>; ///< on another thread

    Errand();
    ~Errand() override;

    /// Cancels the work before it, which then has no finish.
    void start(Work work);
    /// Lets the work that runs come to its finish first, and takes the place of any that waits. Under a stream of
    /// requests this keeps answering, where `start` might never.
    void follow(Work work);
    void cancel();

    [[nodiscard]] bool busy() const { return progress_ != nullptr; }
    [[nodiscard]] double fraction() const { return busy() ? progress_->fraction() : 0; }

Q_SIGNALS:
    /// The work threw.
    void failed(const QString& message);

private:
    void conclude(const Finish& finish);

    std::shared_ptr<Progress> progress_; ///< of the work whose finish is awaited
    Work next_;
    QThreadPool pool_;
};

} // namespace lariat
