#include "core/edit/renumbering.h"

#include <functional>

namespace lariat {
namespace {

IdSet complementOf(const IdSet& ids, std::size_t limit) {
    IdSet others;
    for (std::uint32_t id = 0; id < limit; ++id) {
        if (!ids.contains(id)) {
            others.insert(id);
        }
    }
    return others;
}

/// `patch` with `newId(id)` for each id, and `newValue(value)` for each value.
template <class T, class NewId, class NewValue = std::identity>
Patch<T> renumbered(const Patch<T>& patch, const NewId& newId, const NewValue& newValue = {}) {
    Patch<T> result;
    for (std::size_t i = 0; i < patch.ids().size(); ++i) {
        if (const std::uint32_t id = newId(patch.ids()[i]); id != none) {
            result.set(id, newValue(patch.values()[i]));
        }
    }
    return result;
}

} // namespace

Rows allBut(const Rows& rows, const SceneData& scene) {
    return {complementOf(rows.nodes, scene.size()), complementOf(rows.meshes, scene.meshes.size()),
            complementOf(rows.materials, scene.materials.size())};
}

std::size_t bytesOf(const Rows& rows, const SceneData& scene) {
    constexpr std::size_t derived = sizeof(Affine) + 4 * sizeof(NodeId); // a world transform and a place in the order
    std::size_t bytes = rows.materials.size() * sizeof(Material);
    for (const NodeId id : rows.nodes) {
        bytes += sizeof(Node) + derived + scene.names[id].size();
    }
    for (const MeshId id : rows.meshes) {
        bytes += sizeof(Mesh) + sizeof(Geometry) + scene.meshes[id].geometry->bytes();
    }
    return bytes;
}

std::size_t imageBytesOf(const Material& material) {
    std::size_t bytes = 0;
    forEachTexture(material, [&](const Texture& texture) {
        bytes += texture.ktx2.size() + (texture.image ? texture.image->bytes().size() : 0);
    });
    return bytes;
}

Renumbering::NewIds::NewIds(const IdSet& kept) {
    std::uint32_t next = 0;
    for (const std::uint32_t id : kept) {
        ids_.resize(id, none);
        ids_.push_back(next++);
    }
}

IdSet Renumbering::NewIds::operator()(const IdSet& ids) const {
    IdSet result;
    for (const std::uint32_t id : ids) {
        if (const std::uint32_t fresh = (*this)(id); fresh != none) {
            result.insert(fresh);
        }
    }
    return result;
}

Renumbering::Renumbering(Rows kept)
    : kept_(std::move(kept)), nodes_(kept_.nodes), meshes_(kept_.meshes), materials_(kept_.materials) {}

FaceSet Renumbering::faces(const FaceSet& old) const {
    std::vector<FaceSet::Entry> entries;
    for (const auto& [object, own] : old.entries()) {
        if (nodes_(object) != none) {
            entries.push_back({nodes_(object), own});
        }
    }
    return FaceSet(std::move(entries));
}

SceneData Renumbering::scene(const SceneData& old) const {
    SceneData fresh;
    fresh.takeSetsAndViews(old, nodes_);
    for (const MaterialId id : kept_.materials) {
        fresh.add(old.materials[id]);
    }
    for (const MeshId id : kept_.meshes) {
        Mesh mesh = old.meshes[id];
        std::ranges::transform(mesh.materials, mesh.materials.begin(), std::cref(materials_));
        fresh.add(std::move(mesh));
    }
    for (const NodeId id : kept_.nodes) {
        Node row = old.node(id);
        row.parent = nodes_(row.parent);
        row.mesh = meshes_(row.mesh);
        fresh.add(std::move(row));
    }
    return fresh;
}

ScenePatch Renumbering::patch(const ScenePatch& old) const {
    ScenePatch fresh = old;
    fresh.names = renumbered(old.names, nodes_);
    fresh.parents = renumbered(old.parents, nodes_, nodes_);
    fresh.locals = renumbered(old.locals, nodes_);
    fresh.meshIds = renumbered(old.meshIds, nodes_, meshes_);
    fresh.flags = renumbered(old.flags, nodes_);
    fresh.ranks = renumbered(old.ranks, nodes_);
    fresh.materials = renumbered(old.materials, materials_);
    if (fresh.sets) {
        std::ranges::for_each(*fresh.sets, [&](SelectionSet& set) { set.nodes = nodes_(set.nodes); });
    }
    if (fresh.views) {
        std::ranges::for_each(*fresh.views, [&](NamedView& view) { view.hidden = nodes_(view.hidden); });
    }
    return fresh;
}

} // namespace lariat
