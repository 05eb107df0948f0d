#include "core/operations/materials.h"

#include "core/base/error.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// Gives each part of the objects in `nodes` the material `newId(oldId)`.
void assign(Edit& edit, const Scene& scene, const NodeSet& nodes, const std::function<MaterialId(MaterialId)>& newId) {
    std::vector<MeshId> repainted(scene.data().meshes.size(), none);
    for (const NodeId id : nodes& scene.objects()) {
        MeshId& replacement = repainted[scene.meshId(id)];
        if (replacement == none) {
            Mesh mesh = scene.mesh(id);
            std::ranges::transform(mesh.materials, mesh.materials.begin(), newId);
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

Edit editMaterialsOf(const Scene& scene, const NodeSet& nodes, const IdSet& materials,
                     const std::function<void(Material&)>& change) {
    Edit edit(scene, Text::tr("Edit material"));
    const IdSet shared = materialsOf(scene, scene.objects() - nodes);
    std::unordered_map<MaterialId, MaterialId> copies;
    for (const MaterialId id : materials& materialsOf(scene, nodes)) {
        Material material = scene.material(id);
        change(material);
        if (material != scene.material(id) && shared.contains(id)) {
            material.name = Text::tr("%1 copy").arg(QString::fromStdString(material.name)).toStdString();
            copies[id] = edit.add(std::move(material));
        } else if (material != scene.material(id)) {
            edit.patch.materials.set(id, std::move(material));
        }
    }
    assign(edit, scene, nodes, [&](MaterialId id) { return copies.contains(id) ? copies[id] : id; });
    return edit;
}

Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id) {
    Edit edit(scene, Text::tr("Assign material"));
    assign(edit, scene, nodes, [id](MaterialId) { return id; });
    return edit;
}

Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material) {
    Edit edit(scene, Text::tr("New material"));
    assign(edit, scene, nodes, [id = edit.add(std::move(material))](MaterialId) { return id; });
    return edit;
}

NodeSet usersOf(const Scene& scene, const NodeSet& objects, const IdSet& materials) {
    IdSet meshes;
    for (const MeshId id : scene.usedMeshes()) {
        if (std::ranges::any_of(scene.data().meshes[id].materials,
                                [&](MaterialId own) { return materials.contains(own); })) {
            meshes.insert(id);
        }
    }
    NodeSet users;
    for (const NodeId id : objects& scene.objects()) {
        if (meshes.contains(scene.meshId(id))) {
            users.insert(id);
        }
    }
    return users;
}

IdSet materialsOf(const Scene& scene, const NodeSet& nodes) {
    return rowsOf(scene, nodes & scene.objects()).materials;
}

} // namespace lariat
