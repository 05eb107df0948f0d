#include "core/select/combine.h"

#include "core/scene/hierarchy.h"

namespace lariat {

NodeSet combine(const Scene& scene, const NodeSet& selection, const NodeSet& picked, Combine how) {
    NodeSet nodes = withDescendants(scene, picked) & scene.selectable();
    switch (how) {
    case Combine::Replace:
        return nodes;
    case Combine::Add:
        return selection | nodes;
    case Combine::Remove:
        return settled(scene, selection - nodes);
    case Combine::Toggle:
        return combine(scene, selection, nodes, (nodes - selection).empty() ? Combine::Remove : Combine::Add);
    case Combine::Intersect:
        return settled(scene, selection & nodes);
    }
    return selection;
}

NodeSet settled(const Scene& scene, const NodeSet& nodes) {
    const NodeSet allowed = nodes & scene.selectable();
    const NodeSet missing = (withDescendants(scene, allowed) & scene.selectable()) - allowed;
    return allowed - withAncestors(scene, missing);
}

NodeSet withFullGroups(const Scene& scene, const NodeSet& nodes) {
    const NodeSet outside = (scene.objects() - nodes) | (scene.nodes() - scene.selectable());
    return withDescendants(scene, withAncestors(scene, nodes) - withAncestors(scene, outside));
}

NodeSet selectAll(const Scene& scene) {
    return withFullGroups(scene, scene.selectable());
}

NodeSet selectInverse(const Scene& scene, const NodeSet& selection) {
    return withFullGroups(scene, (scene.objects() & scene.selectable()) - selection);
}

NodeSet selectParents(const Scene& scene, const NodeSet& selection) {
    NodeSet parents;
    for (const NodeId id : topmost(scene, selection)) {
        parents.insert(scene.parent(id) == none ? id : scene.parent(id));
    }
    return combine(scene, {}, parents, Combine::Replace);
}

NodeSet selectChildren(const Scene& scene, const NodeSet& selection) {
    NodeSet result = selection;
    for (const NodeId id : topmost(scene, selection)) {
        if (scene.subtree(id).size() > 1) {
            result.erase(id);
        }
    }
    return result;
}

} // namespace lariat
