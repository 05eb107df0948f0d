#include "core/edit/document.h"

#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

namespace lariat {

void Document::reset(SceneIndex index, const NodeSet& selection) {
    index_ = std::move(index);
    selection_ = settled(scene(), selection);
    steps_.clear();
    done_ = 0;
    revision_ = ++lastRevision_;
    Q_EMIT changed({true, true, true, true, true});
}

void Document::apply(Edit edit) {
    const bool modifies = !edit.patch.empty();
    const IdSet meshesBefore = scene().usedMeshes();
    Step step{edit.label, std::move(edit.patch), selection_, modifies ? ++lastRevision_ : revision_};
    Changes changes;
    exchange(step, changes);
    selection_ = settled(scene(), edit.selection ? withDescendants(scene(), *edit.selection) : selection_);
    changes.selection = selection_ != step.selection;
    if (!modifies && !changes.selection) {
        return;
    }

    step.meshes = meshesBefore ^ scene().usedMeshes();
    step.bytes = sizeof(Step) + step.patch.bytes() + step.selection.bytes() + step.meshes.bytes();
    for (const MeshId id : step.meshes& meshesBefore) {
        step.bytes += scene().data().meshes[id].geometry->bytes();
    }
    const bool dropsRedo = done_ < steps_.size();
    steps_.resize(done_++);
    steps_.push_back(std::move(step));
    keepWithinBudget(dropsRedo);
    Q_EMIT changed(changes);
}

void Document::goTo(std::size_t count) {
    if (count == done_ || count > steps_.size()) {
        return;
    }
    Changes changes;
    while (done_ != count) {
        exchange(done_ > count ? steps_[--done_] : steps_[done_++], changes);
    }
    Q_EMIT changed(changes);
}

void Document::exchange(Step& step, Changes& changes) {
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

void Document::keepWithinBudget(bool droppedSteps) {
    std::size_t bytes = 0;
    for (const Step& step : steps_) {
        bytes += step.bytes;
    }
    for (; bytes > budget_ && steps_.size() > 1; --done_) {
        bytes -= steps_.front().bytes;
        steps_.pop_front();
        droppedSteps = true;
    }
    if (droppedSteps) {
        IdSet reachable = scene().usedMeshes();
        for (const Step& step : steps_) {
            reachable |= step.meshes;
        }
        index_.releaseMeshesExcept(reachable);
    }
}

} // namespace lariat
