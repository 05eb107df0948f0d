#include "core/edit/materials.h"

#include "core/base/error.h"

namespace lariat {
namespace {

void assign(Edit& edit, const Scene& scene, const NodeSet& nodes, MaterialId material) {
    std::vector<MeshId> repainted(scene.data().meshes.size(), none);
    for (const NodeId id : nodes& scene.objects()) {
        MeshId& replacement = repainted[scene.meshId(id)];
        if (replacement == none) {
            Mesh mesh = scene.mesh(id);
            std::ranges::fill(mesh.materials, material);
            replacement = mesh.materials == scene.mesh(id).materials ? scene.meshId(id) : edit.add(std::move(mesh));
        }
        if (replacement != scene.meshId(id)) {
            edit.patch.meshIds.set(id, replacement);
        }
    }
}

} // namespace

Edit editMaterial(const Scene& scene, MaterialId id, Material material) {
    Edit edit(scene, Text::tr("Edit material"));
    if (material != scene.material(id)) {
        edit.patch.materials.set(id, std::move(material));
    }
    return edit;
}

Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id) {
    Edit edit(scene, Text::tr("Assign material"));
    assign(edit, scene, nodes, id);
    return edit;
}

Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material) {
    Edit edit(scene, Text::tr("New material"));
    assign(edit, scene, nodes, edit.add(std::move(material)));
    return edit;
}

IdSet materialsOf(const Scene& scene, const NodeSet& nodes) {
    IdSet meshes;
    for (const NodeId id : nodes& scene.objects()) {
        meshes.insert(scene.meshId(id));
    }
    IdSet materials;
    for (const MeshId id : meshes) {
        materials.insert(scene.data().meshes[id].materials);
    }
    return materials;
}

} // namespace lariat
