#include "core/select/combine.h"

#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/rigs.h"

namespace lariat {
namespace {

/// Finds what goes along with some nodes. It looks only around them, so moving one of a million objects costs nothing.
class Completion {
public:
    Completion(const Scene& scene, const NodeSet& nodes) : scene_(scene), taken_(nodes & scene.nodes()) {
        NodeSet rigged;
        for (const NodeId id : scene.withComponents()) {
            if (scene.components(id).isBone || scene.components(id).skin) {
                rigged.insert(id);
            }
        }
        ofRigs_ = withDescendants(scene, rigged);
    }

    NodeSet run() && {
        addSkeletons();
        NodeSet around;
        for (const NodeId top : topmost(scene_, taken_)) {
            if (scene_.parent(top) != none && holdsObject(top)) {
                around.insert(scene_.parent(top));
            }
        }
        std::vector<NodeId> groups = withAncestors(scene_, around).toVector();
        std::ranges::sort(groups, std::greater(), [&](NodeId id) { return scene_.position(id); });
        for (const NodeId group : groups) {
            if (!isSpatialStructure(scene_, group) && canGoWhole(group) && !wrapsOneThing(group)) {
                taken_.insert(group);
            } else {
                stopped_.insert(group);
            }
        }
        return withDescendants(scene_, taken_);
    }

private:
    [[nodiscard]] bool holdsObject(NodeId id) const {
        return std::ranges::any_of(scene_.subtree(id), [&](NodeId part) { return scene_.isObject(part); });
    }

    /// Whether nothing in it has to stay. A character's hidden spare parts do not, nor the body that layers fill.
    [[nodiscard]] bool canGoWhole(NodeId group) const {
        const auto all = scene_.subtree(group);
        for (std::size_t i = 0; i < all.size(); i += taken_.contains(all[i]) ? scene_.subtree(all[i]).size() : 1) {
            const NodeId id = all[i];
            const bool follows = !scene_.shown().contains(id) && (ofRigs_.contains(id) || isFilledBody(scene_, id));
            const bool stays =
                scene_.locked().contains(id) || stopped_.contains(id) || (scene_.isObject(id) && !follows);
            if (stays && !taken_.contains(id)) {
                return false;
            }
        }
        return true;
    }

    /// The sun and the camera that stand beside a file's only prop are no part of that.
    [[nodiscard]] bool wrapsOneThing(NodeId group) const {
        return (scene_.flags(group) & wrapperFlag) != 0 && scene_.parent(group) == none &&
               std::ranges::count_if(scene_.children(group), [&](NodeId id) { return holdsObject(id); }) < 2;
    }

    /// A skeleton need not lie in one group with its meshes.
    void addSkeletons() {
        if (ofRigs_.empty()) {
            return;
        }
        const NodeSet reached = withDescendants(scene_, taken_);
        const NodeSet needed = withAncestors(scene_, bonesOf(scene_, scene_.shown() - reached));
        for (const NodeId root : topmost(scene_, bonesOf(scene_, reached))) {
            if (!needed.contains(root) && canGoWhole(root)) {
                taken_.insert(root);
            }
        }
    }

    const Scene& scene_;
    NodeSet taken_;
    NodeSet stopped_;
    NodeSet ofRigs_;
};

} // namespace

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
    const NodeSet outside = (scene.objectsAndMarkers() - nodes) | (scene.nodes() - scene.selectable());
    return withDescendants(scene, withAncestors(scene, nodes) - withAncestors(scene, outside));
}

NodeSet withCompleteGroups(const Scene& scene, const NodeSet& nodes) {
    return Completion(scene, nodes).run();
}

NodeSet withFilledElements(const Scene& scene, const NodeSet& nodes) {
    NodeSet parents;
    for (const NodeId id : nodes) {
        if (scene.parent(id) != none) {
            parents.insert(scene.parent(id));
        }
    }
    if (std::ranges::none_of(parents, [&](NodeId id) { return isIfcElement(scene, id); })) {
        return nodes;
    }
    NodeSet elements;
    for (const auto& [part, whole] : standInsOf(scene)) {
        elements.insert(whole);
    }
    return elements.empty() ? nodes : nodes | withDescendants(scene, elements & withCompleteGroups(scene, nodes));
}

NodeSet selectAll(const Scene& scene) {
    return withFullGroups(scene, scene.selectable());
}

NodeSet selectInverse(const Scene& scene, const NodeSet& selection) {
    return withFullGroups(scene, (scene.objectsAndMarkers() & scene.selectable()) - selection);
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
