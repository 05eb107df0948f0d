#include "core/document/history.h"

namespace lariat {

History::Entry& History::writable(std::size_t number) {
    std::shared_ptr<Entry>& step = steps_[number];
    if (step.use_count() > 1) {
        step = std::make_shared<Entry>(*step);
    }
    return *step;
}

bool History::add(std::shared_ptr<Entry> step) {
    const auto modifies = [](const std::shared_ptr<Entry>& each) { return !each->patch.empty(); };
    const auto undone = steps_.begin() + static_cast<std::ptrdiff_t>(done_++);
    const auto kept = modifies(step) ? steps_.end() : std::find_if(undone, steps_.end(), std::mem_fn(&Entry::edits));
    bool forgot = std::any_of(undone, kept, modifies);
    steps_.insert(steps_.erase(undone, kept), std::move(step));

    std::size_t bytes = 0;
    for (const auto& each : steps_) {
        bytes += each->bytes;
    }
    auto oldest = steps_.begin();
    for (; bytes > budget_ && done_ > 1; --done_, ++oldest) {
        bytes -= (*oldest)->bytes;
        forgot = forgot || modifies(*oldest);
    }
    cutShort_ = cutShort_ || oldest != steps_.begin();
    steps_.erase(steps_.begin(), oldest);
    return forgot;
}

} // namespace lariat
