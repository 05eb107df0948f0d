#include "app/editor/jobs.h"

#include "core/base/error.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace lariat {
namespace {

Jobs::Prepare withoutWork(Jobs::Finish quick) {
    return [step = std::move(quick)] {
        step();
        return Jobs::Work();
    };
}

} // namespace

void Jobs::run(const QString& label, Prepare prepare) {
    add({label, std::move(prepare), followUps_ ? Request::FollowUp : Request::Asked});
}

void Jobs::inTurn(Finish quick, const QString& label) {
    run(label, withoutWork(std::move(quick)));
}

void Jobs::leave(const QString& label, Finish quick) {
    std::erase_if(waiting_, [](const Request& request) { return request.kind == Request::Leaving; });
    add({label, withoutWork(std::move(quick)), Request::Leaving});
}

void Jobs::runChore(const QString& label, Prepare prepare) {
    if (std::ranges::count(waiting_, Request::Chore, &Request::kind) == 0) {
        add({label, std::move(prepare), Request::Chore});
    }
}

QStringList Jobs::waiting() const {
    QStringList labels;
    for (const Request& request : waiting_) {
        if ((request.kind == Request::Asked || request.kind == Request::Leaving) && !request.label.isEmpty()) {
            labels << request.label;
        }
    }
    return labels;
}

QString Jobs::leaving() const {
    const auto request = std::ranges::find(waiting_, Request::Leaving, &Request::kind);
    return request == waiting_.end() ? QString() : request->label;
}

void Jobs::add(Request request) {
    const auto place = request.kind == Request::FollowUp ? waiting_.begin() + (*followUps_)++ : waiting_.end();
    waiting_.insert(place, std::move(request));
    if (!followUps_) {
        advance();
    }
}

void Jobs::advance() {
    while (!busy() && !waiting_.empty()) {
        const Request request = std::move(waiting_.front());
        waiting_.pop_front();
        isChore_ = request.kind == Request::Chore;
        attempt([&] {
            if (Work work = request.prepare()) {
                label_ = request.label;
                worker_.start(std::move(work));
                ticks_.start(150);
                Q_EMIT busyChanged();
            }
        });
    }
}

void Jobs::conclude(const Finish& finish) {
    attempt(finish);
    advance();
    if (!busy()) {
        ticks_.stop();
        Q_EMIT progressed();
    }
    Q_EMIT busyChanged();
}

void Jobs::attempt(const Finish& step) {
    try {
        const QScopedValueRollback turn(followUps_, std::optional<std::ptrdiff_t>(0));
        step();
    } catch (const Cancelled&) {
        dropWaiting({});
    } catch (const std::exception& failure) {
        dropWaiting(messageOf(failure));
    }
}

void Jobs::dropWaiting(const QString& reason) {
    bool anyAsked = false;
    QStringList labels;
    for (Request& request : std::exchange(waiting_, {})) {
        if (isChore_ || request.kind == Request::Chore || (request.kind == Request::Leaving && reason.isEmpty())) {
            waiting_.push_back(std::move(request));
        } else if (request.kind != Request::FollowUp) {
            anyAsked = true;
            labels << request.label;
        }
    }
    labels.removeAll(QString());
    labels.removeDuplicates();
    const QString dropped = labels.isEmpty()
                                ? tr("What you asked for meanwhile was not done.")
                                : tr("What you asked for meanwhile was not done: %1.").arg(labels.join(", "));
    if (anyAsked || !reason.isEmpty()) {
        Q_EMIT failed(anyAsked ? (reason + ' ' + dropped).trimmed() : reason);
    }
}

} // namespace lariat
