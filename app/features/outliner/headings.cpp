#include "app/features/outliner/headings.h"

namespace lariat {

Headings::Headings(const Scene& scene, const QString& key, Progress& progress)
    : groups_(KeyValues(scene, QueryKey(key), scene.objects(), progress), scene.objects(), progress) {
    for (NodeId heading = firstId; heading < endId(); ++heading) {
        headingOf_.resize(std::max<std::size_t>(headingOf_.size(), objectsOf(heading).back() + 1), none);
        for (const NodeId id : objectsOf(heading)) {
            headingOf_[id] = heading;
        }
    }
}

void Headings::updateStates(const Scene& scene, const NodeSet& selection) {
    states_.assign(groups_.size(), {});
    for (const NodeId id : scene.objects()) {
        if (const NodeId heading = headingOf(id); heading != none) {
            State& state = states_[heading - firstId];
            state.flags &= scene.flags(id);
            state.allSelected = state.allSelected && selection.contains(id);
            state.anySelected = state.anySelected || selection.contains(id);
        }
    }
}

} // namespace lariat
