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
    const auto found = std::ranges::find(findings_, model.file, &Finding::remembered);
    return found != findings_.end() ? found->state : SourceState::Current;
}

void SourceWatch::follow(const Changes& changes) {
    if (changes.everything) {
        findings_.clear();
    }
    if (changes.tree && sourcePaths(document_.scene().data()).empty()) {
        ticks_.stop();
    } else if (changes.everything || (changes.tree && !ticks_.isActive())) {
        ticks_.start();
        look();
    }
}

SourceWatch::Finding SourceWatch::examine(const SourceFile& file, const Findings& earlier) {
    const SourceFile found = sourceFileAt(file.path);
    const auto known = std::ranges::find(earlier, file, &Finding::remembered);
    return known != earlier.end() && known->found == found ? *known : Finding{file, found, lariat::stateOf(file)};
}

void SourceWatch::look() {
    looking_.follow(
        [this, models = document_.scene().data().models, earlier = findings_](Progress&) -> LatestTask::Finish {
            Findings findings;
            for (const Model& model : models) {
                if (const SourceState state = apparentStateOf(model.file); state == SourceState::Missing) {
                    findings.push_back({model.file, {}, state});
                } else if (state == SourceState::Changed) {
                    findings.push_back(examine(model.file, earlier));
                }
            }
            return [this, findings] {
                if (std::exchange(findings_, findings) != findings) {
                    Q_EMIT changed();
                }
            };
        });
}

} // namespace lariat
