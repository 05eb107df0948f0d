#include "core/operations/copies.h"

#include "core/base/guid.h"
#include "core/scene/identity.h"
#include "core/scene/rigs.h"

#include <unordered_map>
#include <unordered_set>

namespace lariat {

NodeId addCopy(Edit& edit, const Scene& scene, NodeId top, Node copyOfTop) {
    const NodeId first = edit.add(std::move(copyOfTop));
    for (const NodeId id : scene.subtree(top).subspan(1)) {
        Node copy = scene.data().node(id);
        copy.parent = first + scene.position(copy.parent) - scene.position(top);
        edit.add(std::move(copy));
    }
    return first;
}

void bindCopies(Edit& edit, const Scene& scene, std::span<const NodeId> tops, std::span<const NodeId> copies) {
    if (scene.withComponents().empty()) {
        return;
    }
    std::unordered_map<NodeId, NodeId> copyOf;
    for (std::size_t i = 0; i < tops.size(); ++i) {
        NodeId copy = copies[i];
        for (const NodeId id : scene.subtree(tops[i])) {
            copyOf[id] = copy++;
        }
    }
    const auto newId = [&](NodeId id) { return copyOf.contains(id) ? copyOf.at(id) : id; };
    for (const auto& [id, copy] : copyOf) {
        if (scene.components(id).skin) {
            edit.patch.additions.components[copy - scene.idLimit()] = withJoints(scene.data().components[id], newId);
        }
    }
}

void giveCopiesOwnGuids(Edit& edit, const Scene& scene) {
    SceneData& added = edit.patch.additions;
    std::vector<const Property*> guids(added.size());
    std::ranges::transform(std::as_const(added.properties), guids.begin(),
                           [](const PropertiesPtr& list) { return list ? guidIn(list->view()) : nullptr; });
    if (std::ranges::count(guids, nullptr) == std::ssize(guids)) {
        return;
    }
    std::unordered_map<ModelId, std::unordered_set<std::string_view>> taken;
    for (const NodeId id : scene.nodes()) {
        if (const std::string_view guid = guidOf(scene, id); !guid.empty()) {
            taken[scene.origin(id).model].insert(guid);
        }
    }
    const auto isTaken = [&](NodeId row, std::string_view guid) {
        return taken[added.origins.at(row).model].contains(guid);
    };
    const auto parentOf = [&](NodeId row) {
        const NodeId parent = added.parents.at(row);
        return parent == none || parent < scene.idLimit() ? none : parent - scene.idLimit();
    };
    IdSet copied; // a group that only brings further objects of its own is no copy
    for (NodeId row = 0; row < added.size(); ++row) {
        if (added.meshIds.at(row) != none && guids[row] != nullptr && isTaken(row, guids[row]->value)) {
            for (NodeId up = row; up != none && !copied.contains(up); up = parentOf(up)) {
                copied.insert(up);
            }
        }
    }

    PropertyPool pool;
    std::unordered_map<std::string_view, std::size_t> copies; // by the original's GUID
    std::vector<const Property*> fresh(added.size());
    for (const NodeId row : copied) {
        const Property* const old = guids[row];
        if (old == nullptr || !isTaken(row, old->value)) {
            continue;
        }
        if (const NodeId parent = parentOf(row);
            parent != none && fresh[parent] != nullptr && guids[parent]->value == old->value) {
            fresh[row] = fresh[parent]; // an element and its own body
        }
        while (fresh[row] == nullptr) {
            const std::string seed = std::string(old->value) + " copy " + std::to_string(++copies[old->value]);
            const std::string guid =
                old->key == ifcGuidKey || isIfcGuid(old->value) ? ifcGuidFrom(seed) : uuidFrom(seed);
            if (!isTaken(row, guid)) {
                fresh[row] = pool.intern({old->key, guid});
            }
        }
        added.properties[row] = pool.changed(added.properties.at(row), {fresh[row], 1});
    }
}

} // namespace lariat
