#include "core/scene/scene.h"

#include <ranges>

namespace lariat {
namespace {

template <class T>
void exchange(Patch<T>& patch, Column<T>& column) {
    if (!patch.empty()) {
        patch.swapWith(column);
    }
}

template <class T>
void extend(Column<T>& column, const Column<T>& more) {
    for (const T& item : more) {
        column.append(item);
    }
}

} // namespace

Scene::Scene(SceneData data) : data_(std::move(data)) {
    deriveOrder();
    deriveStates();
    deriveWorlds(nodes_);
}

std::vector<NodeId> Scene::children(NodeId group) const {
    const auto below = group == none ? order() : subtree(group).subspan(1);
    std::vector<NodeId> result;
    for (std::size_t i = 0; i < below.size(); i += subtree(below[i]).size()) {
        result.push_back(below[i]);
    }
    return result;
}

NodeSet Scene::swap(ScenePatch& patch) {
    const SceneData additions = std::exchange(patch.additions, {});
    extend(data_.names, additions.names);
    extend(data_.parents, additions.parents);
    extend(data_.locals, additions.locals);
    extend(data_.meshIds, additions.meshIds);
    extend(data_.flags, additions.flags);
    extend(data_.properties, additions.properties);
    extend(data_.meshes, additions.meshes);
    extend(data_.materials, additions.materials);

    exchange(patch.names, data_.names);
    exchange(patch.parents, data_.parents);
    exchange(patch.locals, data_.locals);
    exchange(patch.meshIds, data_.meshIds);
    exchange(patch.flags, data_.flags);
    exchange(patch.materials, data_.materials);
    if (patch.sets) {
        std::swap(*patch.sets, data_.sets);
    }

    NodeSet changed;
    if (!patch.parents.empty() || !patch.flags.empty() || !patch.meshIds.empty()) {
        const NodeSet before = nodes_;
        deriveOrder();
        deriveStates();
        changed = nodes_ - before;
    }
    changed.insert(patch.parents.ids());
    changed.insert(patch.locals.ids());
    changed.insert(patch.meshIds.ids());
    return deriveWorlds(changed & nodes_);
}

void Scene::releaseMeshesExcept(const IdSet& kept) {
    for (MeshId id = 0; id < data_.meshes.size(); ++id) {
        if (!kept.contains(id) && data_.meshes.at(id).geometry) {
            data_.meshes[id] = {};
        }
    }
}

void Scene::deriveOrder() {
    std::vector<NodeId> firstChild(idLimit(), none);
    std::vector<NodeId> nextSibling(idLimit(), none);
    NodeId id = none;
    for (NodeId child = idLimit(); child-- > 0;) {
        if ((flags(child) & removedFlag) == 0) {
            nextSibling[child] = std::exchange(parent(child) == none ? id : firstChild[parent(child)], child);
        }
    }

    std::vector<NodeId> order;
    std::vector<Place> places(idLimit());
    order.reserve(idLimit());
    std::uint32_t depth = 0;
    while (id != none) {
        places[id] = {static_cast<std::uint32_t>(order.size()), 1, depth};
        order.push_back(id);
        if (firstChild[id] != none) {
            id = firstChild[id];
            ++depth;
            continue;
        }
        while (nextSibling[id] == none && parent(id) != none) {
            id = parent(id);
            --depth;
            places[id].size = static_cast<std::uint32_t>(order.size()) - places[id].position;
        }
        id = nextSibling[id];
    }
    order_ = std::move(order);
    places_ = std::move(places);
}

void Scene::deriveStates() {
    nodes_ = objects_ = shown_ = selectable_ = NodeSet::withRoom(idLimit());
    usedMeshes_ = {};
    for (const NodeId id : order()) {
        const auto inherits = [&](const NodeSet& state) { return parent(id) == none || state.contains(parent(id)); };
        nodes_.insert(id);
        if (isObject(id)) {
            objects_.insert(id);
            usedMeshes_.insert(meshId(id));
        }
        if ((flags(id) & hiddenFlag) == 0 && inherits(shown_)) {
            shown_.insert(id);
        }
        if (flags(id) == 0 && inherits(selectable_)) {
            selectable_.insert(id);
        }
    }
}

NodeSet Scene::deriveWorlds(const NodeSet& changed) {
    IdSet positions;
    for (const NodeId id : changed) {
        positions.insert(position(id));
    }
    if (!changed.empty() || worlds_.size() != idLimit()) {
        worlds_.resize(idLimit());
    }
    NodeSet moved;
    for (const std::uint32_t position : positions) {
        if (moved.contains(order()[position])) {
            continue;
        }
        for (const NodeId id : subtree(order()[position])) {
            worlds_[id] = space(parent(id)) * local(id);
            moved.insert(id);
        }
    }
    return moved;
}

} // namespace lariat
