#include "core/io/document/contents.h"

#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

Contents carriedOver(Excerpt part, const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view) {
    part.data.takeSetsAndViews(scene.data(), [&](const NodeSet& nodes) { return part.translate(nodes); });
    return {part.data, part.translate(selection), view};
}

} // namespace

Contents contentsOf(const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view) {
    const SceneData& data = scene.data();
    if (scene.order().size() == scene.idLimit() && scene.usedMeshes().size() == data.meshes.size() &&
        std::ranges::none_of(data.materials, &Material::removed)) {
        return {data, selection, view};
    }
    return carriedOver(excerpt(scene, scene.nodes(), Materials::All), scene, selection, view);
}

Contents partOf(const Scene& scene, const NodeSet& nodes, const Contents& whole) {
    Contents part = carriedOver(excerpt(scene, withAncestors(scene, nodes)), scene, whole.selection, whole.view);
    part.sources = whole.sources;
    return part;
}

} // namespace lariat
