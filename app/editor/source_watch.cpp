#include "app/editor/source_watch.h"

#include "core/scene/models.h"

namespace lariat {

SourceWatch::SourceWatch(const Document& document) : document_(document) {
    ticks_.setInterval(std::chrono::seconds(2));
    connect(&ticks_, &QTimer::timeout, this, &SourceWatch::look);
}

SourceState SourceWatch::stateOf(const Model& model) const {
    if (model.file.path.isEmpty() || model.file.awaitsConsent) {
        return SourceState::Unknown;
    }
    const auto found = std::ranges::find(amiss_, model.file, &Findings::value_type::first);
    return found != amiss_.end() ? found->second : SourceState::Current;
}

void SourceWatch::follow(const Changes& changes) {
    if (changes.everything) {
        amiss_.clear();
    }
    if (changes.tree && sourcePaths(document_.scene().data()).empty()) {
        ticks_.stop();
    } else if (changes.everything || (changes.tree && !ticks_.isActive())) {
        ticks_.start();
        look();
    }
}

void SourceWatch::look() {
    looking_.follow([this, models = document_.scene().data().models](Progress&) -> LatestTask::Finish {
        Findings amiss;
        for (const Model& model : models) {
            if (const SourceState state = lariat::stateOf(model.file); state > SourceState::Current) {
                amiss.emplace_back(model.file, state);
            }
        }
        return [this, amiss] {
            if (std::exchange(amiss_, amiss) != amiss) {
                Q_EMIT changed();
            }
        };
    });
}

} // namespace lariat
