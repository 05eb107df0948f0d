#include "core/scene/scene.h"

#include <atomic>

namespace lariat {
namespace {

/// Calls `visit(column, more)` for each array that can grow.
template <class Additions, class Visit>
void forEachAddition(SceneData& data, Additions& additions, const Visit& visit) {
    forEachColumn(visit, data, additions);
    visit(data.meshes, additions.meshes);
}

} // namespace

Scene::Scene(SceneData data) : data_(std::move(data)) {
    deriveOrder();
    deriveStates();
    worlds_.resize(idLimit());
    deriveAllWorlds();
}

std::vector<NodeId> Scene::children(NodeId group) const {
    const auto below = group == none ? order() : subtree(group).subspan(1);
    std::vector<NodeId> result;
    for (std::size_t i = 0; i < below.size(); i += subtree(below[i]).size()) {
        result.push_back(below[i]);
    }
    return result;
}

void Scene::swap(ScenePatch& patch, const std::function<void(const NodeSet&)>& then) {
    makeRoomFor(patch);
    std::optional<Tree> before = patch.changesTree() ? std::optional(tree_) : std::nullopt;
    SceneData additions = std::exchange(patch.additions, {});
    // So that its rows can be moved.
    forEachAddition(data_, additions, [](const auto&, auto& more) { more.writable(); });

    // Added rows join as removed, so they may stay whatever follows.
    forEachAddition(data_, additions, [](auto& column, auto& more) {
        for (auto& item : more.writable()) {
            column.append(std::move(item));
        }
    });
    if (worlds_.size() < idLimit()) {
        worlds_.resize(idLimit());
    }
    exchange(patch);
    try {
        NodeSet changed;
        if (before) {
            deriveOrder();
            deriveStates();
            changed = nodes() - before->nodes;
        }
        changed.insert(patch.parents.ids());
        changed.insert(patch.locals.ids());
        changed.insert(patch.meshIds.ids());
        changed = deriveWorlds(changed & nodes());
        if (then) {
            then(changed);
        }
    } catch (...) { // nothing here allocates
        exchange(patch);
        if (before) {
            tree_ = std::move(*before);
        }
        if (!patch.locals.empty() || !patch.parents.empty()) {
            deriveAllWorlds();
        }
        throw;
    }
}

void Scene::makeRoomFor(const ScenePatch& patch) {
    if (!patch.components.empty() || patch.additions.components.isFilled()) {
        data_.components.writable();
    }
    forEachAddition(data_, patch.additions, [](auto& column, const auto& more) {
        if (!more.empty()) {
            column.reserve(column.size() + more.size());
        }
    });
    const auto unshare = [](const auto& values, auto& column) {
        if (!values.empty()) {
            column.reserve(column.size());
        }
    };
    forEachColumn(unshare, patch, data_);
    if (!patch.locals.empty() || !patch.parents.empty() || patch.additions.size() > 0) {
        worlds_.reserve(idLimit() + patch.additions.size());
    }
}

std::uint64_t Scene::newStamp() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

void Scene::exchange(ScenePatch& patch) {
    if (patch.changesColumns() || patch.sets) {
        stamp_ = newStamp();
    }
    const auto swapList = [](auto& other, auto& list) {
        if (other) {
            std::swap(*other, list);
        }
    };
    forEachColumn([](auto& values, auto& column) { values.swapWith(column); }, patch, data_);
    forEachWhole(swapList, patch, data_);
}

void Scene::deriveOrder() {
    std::vector<NodeId> firstChild(idLimit(), none);
    std::vector<NodeId> nextSibling(idLimit(), none);
    NodeId id = none;
    const auto putFirst = [&](NodeId child) {
        nextSibling[child] = std::exchange(parent(child) == none ? id : firstChild[parent(child)], child);
    };
    std::vector<NodeId> ranked;
    for (NodeId child = idLimit(); child-- > 0;) {
        if ((flags(child) & removedFlag) != 0) {
            continue;
        }
        if (rank(child) == none) {
            putFirst(child);
        } else {
            ranked.push_back(child);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [&](NodeId child) { return rank(child); });
    std::ranges::for_each(ranked, putFirst);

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
    tree_.order = std::move(order);
    tree_.places = std::move(places);
}

void Scene::deriveStates() {
    tree_.nodes = tree_.objects = tree_.shown = NodeSet::withRoom(idLimit());
    tree_.locked = tree_.usedMeshes = tree_.markers = tree_.withComponents = {};
    for (const NodeId id : order()) {
        tree_.nodes.insert(id);
        if (isObject(id)) {
            tree_.objects.insert(id);
            tree_.usedMeshes.insert(meshId(id));
        }
        if ((flags(id) & hiddenFlag) == 0 && (parent(id) == none || tree_.shown.contains(parent(id)))) {
            tree_.shown.insert(id);
        }
        if ((flags(id) & lockedFlag) != 0 || tree_.locked.contains(parent(id))) {
            tree_.locked.insert(id);
        }
    }
    tree_.selectable = tree_.shown - tree_.locked;
    if (data_.components.isFilled()) {
        for (const NodeId id : order()) {
            if (!components(id).isBlank()) {
                tree_.withComponents.insert(id);
            }
            if (components(id).isMarker() && !isObject(id)) {
                tree_.markers.insert(id);
            }
        }
    }
}

NodeSet Scene::deriveWorlds(const NodeSet& changed) {
    IdSet positions;
    for (const NodeId id : changed) {
        positions.insert(position(id));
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

void Scene::deriveAllWorlds() {
    for (const NodeId id : order()) {
        worlds_[id] = space(parent(id)) * local(id);
    }
}

} // namespace lariat
