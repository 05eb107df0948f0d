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

std::string pathText(const Scene& scene, NodeId id) {
    std::string text;
    for (const NodeId node : pathTo(scene, id)) {
        text.append(scene.name(node)).append(node == id ? "" : "/");
    }
    return text;
}

NodeId commonParent(const Scene& scene, std::span<const NodeId> nodes) {
    NodeId group = nodes.empty() ? none : scene.parent(nodes.front());
    for (const NodeId id : nodes) {
        while (group != none && (id == group || !isWithin(scene, id, group))) {
            group = scene.parent(group);
        }
    }
    return group;
}

} // namespace lariat
