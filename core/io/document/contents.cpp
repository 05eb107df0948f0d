#include "core/io/document/contents.h"

#include "core/scene/hierarchy.h"

namespace lariat {

Contents contentsOf(const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view) {
    const SceneData& data = scene.data();
    if (scene.order().size() == scene.idLimit() && std::ssize(scene.usedMeshes()) == data.meshes.size() &&
        std::ranges::none_of(data.materials, &Material::removed)) {
        return {data, selection, view};
    }
    Excerpt live = excerpt(scene, scene.nodes(), Materials::All);
    for (const SelectionSet& set : data.sets) {
        live.data.sets.push_back({set.name, live.translate(set.nodes)});
    }
    return {live.data, live.translate(selection), view};
}

} // namespace lariat
