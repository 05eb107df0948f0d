#include "core/edit/history.h"

#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

namespace lariat {

void History::reset(SceneIndex index, const NodeSet& selection) {
    index_ = std::move(index);
    selection_ = settled(scene(), selection);
    steps_.clear();
    done_ = 0;
    revision_ = ++lastRevision_;
}

Changes History::apply(Edit edit) {
    const bool modifies = !edit.patch.empty();
    const IdSet meshesBefore = scene().usedMeshes();
    Step step{edit.label, std::move(edit.patch), selection_, modifies ? ++lastRevision_ : revision_};
    Changes changes;
    exchange(step, changes);
    selection_ = settled(scene(), edit.selection ? withDescendants(scene(), *edit.selection) : selection_);
    changes.selection = selection_ != step.selection;
    if (!modifies && !changes.selection) {
        return changes;
    }

    step.meshes = meshesBefore ^ scene().usedMeshes();
    step.bytes = sizeof(Step) + step.patch.bytes() + step.selection.bytes() + step.meshes.bytes();
    for (const MeshId id : step.meshes& meshesBefore) {
        step.bytes += scene().data().meshes[id].geometry->bytes();
    }
    step.nodes = std::max(step.selection.size(), selection_.size());
    const auto undone = steps_.begin() + static_cast<std::ptrdiff_t>(done_++);
    const auto kept = modifies
                          ? steps_.end()
                          : std::find_if(undone, steps_.end(), [](const auto& later) { return !later->patch.empty(); });
    const bool dropsRedo = undone != kept;
    steps_.insert(steps_.erase(undone, kept), std::make_shared<Step>(std::move(step)));
    keepWithinBudget(dropsRedo);
    return changes;
}

Changes History::goTo(std::size_t count) {
    Changes changes;
    while (done_ != count && count <= steps_.size()) {
        std::shared_ptr<Step>& step = done_ > count ? steps_[--done_] : steps_[done_++];
        if (step.use_count() > 1) {
            step = std::make_shared<Step>(*step);
        }
        exchange(*step, changes);
    }
    return changes;
}

std::size_t History::costOfGoingTo(std::size_t count) const {
    std::size_t cost = 0;
    for (std::size_t i = std::min(count, done_); i < std::min(std::max(count, done_), steps_.size()); ++i) {
        cost += steps_[i]->patch.empty() ? 0 : steps_[i]->nodes + index_.editedCount();
    }
    return cost;
}

void History::exchange(Step& step, Changes& changes) {
    const ScenePatch& patch = step.patch;
    const bool structure = !patch.parents.empty() || !patch.flags.empty() || !patch.meshIds.empty();
    changes.outline |= structure || !patch.names.empty();
    changes.picture |= structure || !patch.locals.empty() || !patch.materials.empty();
    changes.sets |= patch.sets.has_value();
    changes.selection |= selection_ != step.selection;
    if (!patch.empty()) {
        index_.swap(step.patch);
    }
    std::swap(selection_, step.selection);
    std::swap(revision_, step.revision);
}

void History::keepWithinBudget(bool droppedSteps) {
    std::size_t bytes = 0;
    for (const auto& step : steps_) {
        bytes += step->bytes;
    }
    for (; bytes > budget_ && done_ > 1; --done_) {
        bytes -= steps_.front()->bytes;
        steps_.pop_front();
        droppedSteps = true;
    }
    if (droppedSteps) {
        IdSet reachable = scene().usedMeshes();
        for (const auto& step : steps_) {
            reachable |= step->meshes;
        }
        index_.releaseMeshesExcept(reachable);
    }
}

} // namespace lariat
