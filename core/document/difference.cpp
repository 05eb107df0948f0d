#include "core/document/difference.h"

namespace lariat {
namespace {

constexpr auto patchColumn = [](auto& patch, const auto& before, const auto& after) {
    for (std::uint32_t id = 0; id < before.size(); ++id) {
        if (before[id] != after[id]) {
            patch.set(id, after[id]);
        }
    }
};

constexpr auto patchList = [](auto& patch, const auto& before, const auto& after) {
    if (before != after) {
        patch = after;
    }
};

} // namespace

Edit editBetween(const Scene& before, const Scene& after, const QString& label) {
    const SceneData& from = before.data();
    const SceneData& to = after.data();
    Edit edit(before, label);
    forEachColumn(patchColumn, edit.patch, from, to);
    forEachList(patchList, edit.patch, from, to);
    for (NodeId id = from.size(); id < to.size(); ++id) {
        edit.add(to.node(id));
    }
    for (std::size_t id = from.meshes.size(); id < to.meshes.size(); ++id) {
        edit.add(to.meshes[id]);
    }
    for (std::size_t id = from.materials.size(); id < to.materials.size(); ++id) {
        edit.add(to.materials[id]);
    }
    return edit;
}

} // namespace lariat
