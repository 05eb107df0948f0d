#include "core/revisions/reload_tree.h"

#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"

namespace lariat {

bool isRegrouped(const Scene& scene, const Baseline& base, const Displacements& moves, NodeId id) {
    const std::uint32_t row = moves.rowOf(id);
    return row == none || (row != 0 && moves.rowOf(scene.parent(id)) != base.parents[row]);
}

void TreeMerge::mergeGroups(NodeSet wanted) {
    wanted |= scene_.model(id_).partial ? NodeSet() : succession_.added;
    NodeSet paired = succession_.paired();
    NodeSet newGroups;
    for (const NodeId next : file_.order()) { // a new group is wanted for old elements too
        if (!nodesOf_[next].empty()) {
            for (NodeId group = file_.parent(next); group != none && !paired.contains(group);
                 group = file_.parent(group)) {
                paired.insert(group);
                newGroups.insert(group);
            }
        }
    }
    wanted |= (withAncestors(file_, wanted) - paired) | newGroups;

    for (const NodeId next : file_.order()) {
        if (!nodesOf_[next].empty()) {
            std::ranges::for_each(nodesOf_[next], [&](NodeId id) { followIntoGroup(id); });
        } else if (wanted.contains(next)) {
            addEverywhere(next);
        }
        if (!file_.isObject(next)) {
            for (const NodeId id : nodesOf_[next]) {
                groups_.try_emplace({fates_[id].placement, next}, id);
            }
        }
    }
    for (const NodeId id : scene_.order()) {
        NodeId& parent = fates_[id].parent;
        while (parent != none && (fates_[parent].removed || fates_[parent].isObject)) {
            parent = fates_[parent].parent;
        }
        if (parent != scene_.parent(id) && !fates_[id].removed) {
            edit_.patch.parents.set(id, parent);
            regrouped_.push_back(id);
        }
    }
}

void TreeMerge::followIntoGroup(NodeId id) {
    NodeFate& fate = fates_[id];
    const NodeId wanted = file_.parent(fate.successor);
    if (wanted == none || isRegrouped(scene_, base_, moves_, id) || fates_[fate.parent].successor == wanted) {
        return;
    }
    const auto group = groups_.find({fate.placement, wanted});
    NodeId around = group == groups_.end() ? id : group->second;
    while (around != none && around != id) { // the user may have put that group into this one
        around = fates_[around].parent;
    }
    fate.parent = around == none ? group->second : fate.parent;
}

void TreeMerge::addEverywhere(NodeId next) {
    NodeId group = file_.parent(next);
    while (group != none && nodesOf_[group].empty()) {
        group = file_.parent(group);
    }
    const std::vector<NodeId> parents = group == none ? std::vector{none} : nodesOf_[group];
    growth_.addNodes(parents.size(), file_.name(next).size());
    for (const NodeId parent : parents) {
        Node node = file_.data().node(next);
        node.parent = parent;
        node.mesh = meshes_.of(next);
        node.origin = {id_, next};
        const NodeId id = edit_.add(std::move(node));
        fates_.push_back({next, parent, parent == none ? id : fates_[parent].placement, file_.isObject(next)});
        nodesOf_[next].push_back(id);
        report_.counts.added += file_.isObject(next) ? 1 : 0;
    }
}

void TreeMerge::mergeComponents() {
    for (NodeId id = 0; id < fates_.size(); ++id) {
        const NodeId next = fates_[id].successor;
        if (next == none) {
            continue;
        }
        const ComponentsPtr own = isAdded(id) ? nullptr : scene_.data().components[id];
        if (!own && (!file_.data().components[next] || (!isAdded(id) && scene_.origin(id).reworked().piece))) {
            continue;
        }
        Components merged = file_.components(next);
        if (own && own->isEdited && merged.isMarker()) {
            merged.light = own->light;
            merged.camera = own->camera;
            merged.isEdited = true;
        }
        edit_.patch.components.set(
            id, withJoints(makeComponents(std::move(merged)), [&](NodeId joint) { return boneFor(id, own, joint); }));
    }
}

NodeId TreeMerge::boneFor(NodeId object, const ComponentsPtr& own, NodeId joint) const {
    if (own && own->skin) {
        for (const NodeId bone : own->skin->joints) {
            if (bone != none && fates_[bone].successor == joint) {
                return bone;
            }
        }
    }
    const auto found = groups_.find({fates_[object].placement, joint});
    return found == groups_.end() ? none : found->second;
}

void TreeMerge::keepStates(const Scene& after) {
    for (const NodeId id : regrouped_) {
        const NodeFlags lost = (after.shown().contains(id) ? hiddenFlag | isolatedFlag : 0) |
                               (after.locked().contains(id) ? 0 : lockedFlag);
        NodeFlags had = 0;
        for (const NodeId group : pathTo(scene_, scene_.parent(id))) {
            had = (scene_.flags(group) & authoredHiddenFlag) != 0 ? had : withStatesOf(had, scene_.flags(group));
        }
        if ((had & lost) != 0) {
            edit_.patch.flags.set(id, withStatesOf(had & lost, after.flags(id)));
        }
    }
}

void TreeMerge::mergeOrder(const Scene& after) {
    const auto successorOf = [&](NodeId id) { return fates_[id].successor; };
    const auto rowOf = [&](NodeId id) { return moves_.rowOf(id); };
    for (const auto& [place, group] : groups_) {
        std::vector<NodeId> siblings = after.children(group);
        if (!std::ranges::is_sorted(siblings, {}, successorOf) &&
            std::ranges::count(siblings, none, successorOf) == 0 &&
            (isAdded(group) || std::ranges::is_sorted(scene_.children(group), {}, rowOf))) {
            std::ranges::stable_sort(siblings, {}, successorOf);
            rankInOrder(edit_, after, siblings);
        }
    }
}

} // namespace lariat
