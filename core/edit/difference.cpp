#include "core/edit/difference.h"

namespace lariat {
namespace {

template <class T>
void patchDifferences(Patch<T>& patch, const Column<T>& before, const Column<T>& after) {
    for (std::uint32_t id = 0; id < before.size(); ++id) {
        if (before[id] != after[id]) {
            patch.set(id, after[id]);
        }
    }
}

} // namespace

Edit editBetween(const Scene& before, const Scene& after, const QString& label) {
    const SceneData& from = before.data();
    const SceneData& to = after.data();
    Edit edit(before, label);
    patchDifferences(edit.patch.names, from.names, to.names);
    patchDifferences(edit.patch.parents, from.parents, to.parents);
    patchDifferences(edit.patch.locals, from.locals, to.locals);
    patchDifferences(edit.patch.meshIds, from.meshIds, to.meshIds);
    patchDifferences(edit.patch.flags, from.flags, to.flags);
    patchDifferences(edit.patch.ranks, from.ranks, to.ranks);
    patchDifferences(edit.patch.materials, from.materials, to.materials);
    for (NodeId id = from.size(); id < to.size(); ++id) {
        edit.add(to.node(id));
    }
    for (std::size_t id = from.meshes.size(); id < to.meshes.size(); ++id) {
        edit.add(to.meshes[id]);
    }
    for (std::size_t id = from.materials.size(); id < to.materials.size(); ++id) {
        edit.add(to.materials[id]);
    }
    if (from.sets != to.sets) {
        edit.patch.sets = to.sets;
    }
    if (from.views != to.views) {
        edit.patch.views = to.views;
    }
    return edit;
}

} // namespace lariat
