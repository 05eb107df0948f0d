#include "core/scene/hierarchy.h"
#include "core/scene/ifc_classes.h"

#include <QByteArrayView>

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

bool isGuidKey(std::string_view key) {
    constexpr std::array<std::string_view, 4> keys{"IFC GUID", "IfcGUID", "GlobalId", "GUID"};
    return std::ranges::any_of(keys, [&](std::string_view known) {
        return key.size() == known.size() &&
               QByteArrayView(key).compare(QByteArrayView(known), Qt::CaseInsensitive) == 0;
    });
}

const Property* guidIn(Properties::View properties) {
    const auto found = std::ranges::find_if(properties, isGuidKey, &Property::key);
    return found != properties.end() ? &*found : nullptr;
}

std::string_view guidOf(const Scene& scene, NodeId id) {
    const Property* const guid = guidIn(scene.properties(id));
    return guid != nullptr ? guid->value : std::string_view();
}

std::string_view originalGuidOf(const Scene& scene, NodeId id) {
    const Property* const guid = guidIn(scene.originalProperties(id));
    return guid != nullptr ? guid->value : guidOf(scene, id);
}

std::string_view propertyOf(const Scene& scene, NodeId id, std::string_view key) {
    return propertyIn(scene.properties(id), key).value;
}

std::string_view ifcClassOf(const Scene& scene, NodeId id) {
    return propertyOf(scene, id, ifcClassKey);
}

bool isSpatialStructure(const Scene& scene, NodeId id) {
    const std::string_view ifcClass = ifcClassOf(scene, id);
    return ifcClass == "IfcProject" || (ifcClass != "IfcSpace" && isIfcKindOf(ifcClass, "IfcSpatialStructureElement"));
}

NodeSet withoutPlaces(const Scene& scene, NodeSet nodes) {
    NodeSet places;
    for (const NodeId id : nodes) {
        const std::string_view ifcClass = scene.data().properties[id] ? ifcClassOf(scene, id) : std::string_view();
        if (isPlaceClass(ifcClass) || ifcClass == "IfcAlignment") {
            places.insert(id);
        }
    }
    nodes -= places;
    return nodes;
}

bool isWholeOf(const Scene& scene, NodeId body, NodeId part) {
    const NodeId group = scene.parent(body);
    // What stands on a site is no part of its ground, and a copy of a body is no part of the original.
    if (group == none || guidOf(scene, group).empty() || guidOf(scene, group) != guidOf(scene, body) ||
        originalGuidOf(scene, part) == originalGuidOf(scene, body) || ifcClassOf(scene, body) == "IfcSite") {
        return false;
    }
    return isWithin(scene, part, group);
}

} // namespace lariat
