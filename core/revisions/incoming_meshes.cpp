#include "core/revisions/incoming_meshes.h"

#include "core/document/growth.h"
#include "core/operations/insertion.h"
#include "core/scene/baseline.h"

namespace lariat {
namespace {

Digest keyOf(const Mesh& mesh) {
    return joined(joined(reinterpret_cast<std::uintptr_t>(mesh.geometry.get()), digestOf(mesh.name)),
                  digestOfItems(mesh.materials.data(), mesh.materials.size()));
}

} // namespace

IncomingMeshes::IncomingMeshes(Edit& edit, const Scene& scene, std::span<const NodeId> nodes,
                               std::span<const Fingerprint> prints, const Scene& file)
    : edit_(edit), scene_(scene), file_(file), materials_(addMaterials(edit, scene, file.data())),
      ids_(file.data().meshes.size(), none) {
    IdSet seen;
    NodeSet replaced;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        replaced.insert(nodes[i]);
        if (const MeshId id = scene.meshId(nodes[i]); id != none && !seen.contains(id)) {
            seen.insert(id);
            geometries_.try_emplace(prints[i].shape, scene.mesh(nodes[i]).geometry);
            known_.emplace(keyOf(scene.mesh(nodes[i])), std::pair(scene.mesh(nodes[i]), id));
        }
    }
    Growth growth(scene);
    std::unordered_set<const Geometry*> counted;
    for (const Mesh& mesh : file.data().meshes) {
        if (counted.insert(mesh.geometry.get()).second) {
            growth.addMeshes(1, mesh.geometry->bytes());
        }
    }
    growth.requireMeshesToFit(replaced);
}

MeshId IncomingMeshes::of(NodeId inFile) {
    if (!file_.isObject(inFile)) {
        return none;
    }
    MeshId& id = ids_[file_.meshId(inFile)];
    id = id == none ? of(inFile, materialsOf(inFile)) : id;
    return id;
}

MeshId IncomingMeshes::of(NodeId inFile, const std::vector<MaterialId>& materials) {
    Mesh mesh = file_.mesh(inFile);
    mesh.geometry =
        geometries_.try_emplace(file_.model(0).baseline->fingerprints[inFile].shape, mesh.geometry).first->second;
    mesh.materials = materials;
    return idOf(std::move(mesh));
}

MeshId IncomingMeshes::repainted(MeshId own, NodeId inFile) {
    Mesh mesh = scene_.data().meshes[own];
    mesh.materials = materialsOf(inFile);
    return idOf(std::move(mesh));
}

std::vector<MaterialId> IncomingMeshes::materialsOf(NodeId inFile) const {
    std::vector<MaterialId> materials = file_.mesh(inFile).materials;
    std::ranges::transform(materials, materials.begin(), std::cref(materials_));
    return materials;
}

MeshId IncomingMeshes::idOf(Mesh mesh) {
    const auto pointee = [](const AssetPtr& asset) -> const Asset& { return *asset; };
    const Digest key = keyOf(mesh);
    for (auto [entry, end] = known_.equal_range(key); entry != end; ++entry) {
        const Mesh& other = entry->second.first;
        if (other.geometry == mesh.geometry && other.materials == mesh.materials && other.extras == mesh.extras &&
            std::ranges::equal(other.assets, mesh.assets, {}, pointee, pointee)) {
            return entry->second.second;
        }
    }
    const MeshId id = edit_.add(mesh);
    known_.emplace(key, std::pair(std::move(mesh), id));
    return id;
}

} // namespace lariat
