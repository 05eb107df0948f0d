#include "core/scene/hierarchy.h"

namespace lariat {

std::vector<NodeId> topmost(const Scene& scene, const NodeSet& nodes) {
    IdSet positions;
    for (const NodeId id : nodes& scene.nodes()) {
        positions.insert(scene.position(id));
    }
    std::vector<NodeId> result;
    std::size_t covered = 0;
    for (const std::uint32_t position : positions) {
        if (position >= covered) {
            result.push_back(scene.order()[position]);
            covered = position + scene.subtree(result.back()).size();
        }
    }
    return result;
}

NodeSet withDescendants(const Scene& scene, const NodeSet& nodes) {
    NodeSet result = nodes & scene.nodes();
    for (const NodeId group : topmost(scene, nodes - scene.objects())) {
        result.insert(scene.subtree(group));
    }
    return result;
}

NodeSet withAncestors(const Scene& scene, const NodeSet& nodes) {
    NodeSet result = nodes;
    for (const NodeId id : nodes) {
        for (NodeId up = scene.parent(id); up != none && !result.contains(up); up = scene.parent(up)) {
            result.insert(up);
        }
    }
    return result;
}

NodeSet objectsIn(const Scene& scene, const NodeSet& nodes) {
    return withDescendants(scene, nodes) & scene.objects();
}

std::vector<NodeId> pathTo(const Scene& scene, NodeId id) {
    std::vector<NodeId> path;
    for (; id != none; id = scene.parent(id)) {
        path.push_back(id);
    }
    std::ranges::reverse(path);
    return path;
}

NodeId commonParent(const Scene& scene, std::span<const NodeId> nodes) {
    NodeId group = nodes.empty() ? none : scene.parent(nodes.front());
    const auto holds = [&](NodeId id) {
        return scene.position(id) > scene.position(group) &&
               scene.position(id) < scene.position(group) + scene.subtree(group).size();
    };
    for (const NodeId id : nodes) {
        while (group != none && !holds(id)) {
            group = scene.parent(group);
        }
    }
    return group;
}

NodeSet Excerpt::translate(const NodeSet& nodes) const {
    NodeSet result;
    for (const NodeId id : nodes) {
        if (id < newIds.size() && newIds[id] != none) {
            result.insert(newIds[id]);
        }
    }
    return result;
}

IdSet meshesOf(const Scene& scene, const NodeSet& nodes) {
    IdSet meshes;
    for (const NodeId id : nodes) {
        if (scene.isObject(id)) {
            meshes.insert(scene.meshId(id));
        }
    }
    return meshes;
}

Excerpt excerpt(const Scene& scene, const NodeSet& nodes, Materials materials) {
    const SceneData& source = scene.data();
    Excerpt result{{}, std::vector<NodeId>(scene.idLimit(), none)};
    const IdSet meshes = meshesOf(scene, nodes);
    NodeId count = 0;
    for (const NodeId id : nodes) {
        result.newIds[id] = count++;
    }

    IdSet usedMaterials;
    for (const MeshId id : meshes) {
        usedMaterials.insert(source.meshes[id].materials);
    }
    std::vector<MaterialId> newMaterials(source.materials.size(), none);
    for (MaterialId id = 0; id < newMaterials.size(); ++id) {
        if (usedMaterials.contains(id) || (materials == Materials::All && !scene.material(id).removed)) {
            newMaterials[id] = result.data.add(scene.material(id));
        }
    }

    std::vector<MeshId> newMeshes(source.meshes.size(), none);
    for (const MeshId id : meshes) {
        Mesh mesh = source.meshes[id];
        for (MaterialId& material : mesh.materials) {
            material = newMaterials[material];
        }
        newMeshes[id] = result.data.add(std::move(mesh));
    }

    for (const NodeId id : nodes) {
        Node node = source.node(id);
        node.parent = node.parent == none ? none : result.newIds[node.parent];
        node.rank = node.parent == none && scene.parent(id) != none ? none : node.rank;
        node.local = node.parent == none ? scene.world(id) : node.local;
        node.mesh = node.mesh == none ? none : newMeshes[node.mesh];
        result.data.add(std::move(node));
    }
    return result;
}

} // namespace lariat
