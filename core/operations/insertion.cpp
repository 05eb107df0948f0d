#include "core/operations/insertion.h"

#include "core/document/growth.h"
#include "core/operations/copies.h"
#include "core/scene/baseline.h"
#include "core/scene/models.h"

#include <unordered_map>

namespace lariat {
namespace {

/// Whether nodes of both can be those of one model.
bool isSameSource(const Model& a, const Model& b) {
    return a.baseline && b.baseline && a.file.path == b.file.path && a.file.hash == b.file.hash &&
           a.file.sidecars == b.file.sidecars && nearlyEqual(a.placing, b.placing) &&
           united(a.baseline, b.baseline) != nullptr;
}

/// A model that is there already stays one, however often it is placed.
IdMap addModels(Edit& edit, const Scene& scene, const SceneData& other) {
    const IdSet present = other.models.empty() ? IdSet() : modelsOf(scene, scene.nodes());
    TakenNames labels;
    for (const ModelId id : present) {
        labels.add(scene.model(id).label);
    }
    IdMap ids = IdMap::shifting(other.models.size(), 0);
    for (ModelId id = 0; id < other.models.size(); ++id) {
        Model model = other.models[id];
        const auto same =
            std::ranges::find_if(present, [&](ModelId own) { return isSameSource(scene.model(own), model); });
        if (same == present.end()) {
            model.label = labels.claim(model.label);
            ids.set(id, edit.add(std::move(model)));
            continue;
        }
        ids.set(id, *same);
        Model fuller = scene.model(*same);
        if (const auto both = united(fuller.baseline, model.baseline); both != fuller.baseline) {
            fuller.baseline = both;
            fuller.partial = fuller.partial && model.partial;
            edit.patch.models.set(*same, std::move(fuller));
        }
    }
    return ids;
}

Digest roughDigestOf(const Mesh& mesh) {
    return joined(joined(digestOf(mesh.name), digestOfItems(&mesh.geometry->bounds())),
                  digestOfItems(mesh.materials.data(), mesh.materials.size()));
}

/// Unless `other` brings a new model, a mesh that is equal to one of the scene's becomes that one.
IdMap addMeshes(Edit& edit, const Scene& scene, const SceneData& other, const Renumbering& fresh) {
    std::unordered_multimap<Digest, MeshId> known;
    if (edit.patch.additions.models.empty()) {
        for (const MeshId id : scene.usedMeshes()) {
            known.emplace(roughDigestOf(scene.data().meshes[id]), id);
        }
    }
    Growth growth(scene);
    std::unordered_set<const Geometry*> counted;
    IdMap ids = IdMap::shifting(other.meshes.size(), 0);
    for (MeshId id = 0; id < other.meshes.size(); ++id) {
        Mesh mesh = fresh(other.meshes[id]);
        const auto [first, last] = known.equal_range(roughDigestOf(mesh));
        const auto same = std::find_if(first, last, [&](const auto& entry) {
            const Mesh& own = scene.data().meshes[entry.second];
            return own.name == mesh.name && own.materials == mesh.materials && own.extras == mesh.extras &&
                   (!other.models.empty() || own.assets == mesh.assets) &&
                   (own.geometry == mesh.geometry || own.geometry->data() == mesh.geometry->data());
        });
        if (same == last && counted.insert(mesh.geometry.get()).second) {
            growth.addMeshes(1, mesh.geometry->bytes());
        }
        ids.set(id, same != last ? same->second : edit.add(std::move(mesh)));
    }
    growth.requireMeshesToFit();
    return ids;
}

} // namespace

IdMap addMaterials(Edit& edit, const Scene& scene, const SceneData& other) {
    std::unordered_multimap<std::string, MaterialId> byName;
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        byName.emplace(scene.material(id).name, id);
    }
    IdMap ids = IdMap::shifting(other.materials.size(), 0);
    for (MaterialId id = 0; id < other.materials.size(); ++id) {
        const Material& material = other.materials[id];
        const auto [first, last] = byName.equal_range(material.name);
        const auto same =
            std::find_if(first, last, [&](const auto& entry) { return scene.material(entry.second) == material; });
        ids.set(id, same != last ? same->second : edit.add(material));
    }
    return ids;
}

Edit insertScene(const Scene& scene, const SceneData& other, const QString& label) {
    Growth(scene).addNodes(other.size());
    Edit edit(scene, label);
    Renumbering fresh{IdMap::shifting(other.size(), scene.idLimit()),
                      {},
                      addMaterials(edit, scene, other),
                      addModels(edit, scene, other)};
    fresh.meshes = addMeshes(edit, scene, other, fresh);
    if (scene.nodes().empty() && other.frame != scene.frame()) {
        edit.patch.frame = other.frame;
    }
    edit.selection.emplace();
    for (NodeId id = 0; id < other.size(); ++id) {
        Node node = fresh(other.node(id));
        node.rank = node.parent == none ? none : node.rank;
        edit.selection->insert(edit.add(std::move(node)));
    }
    if (!other.models.empty()) { // without them, there is no telling a copy from another revision
        giveCopiesOwnGuids(edit, scene);
    }
    return edit;
}

} // namespace lariat
