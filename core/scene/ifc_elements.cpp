#include "core/scene/ifc_elements.h"

#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_classes.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

/// The object in an element's group that is the element itself, or `none`.
NodeId bodyOf(const Scene& scene, NodeId group) {
    for (const NodeId id : scene.children(group)) {
        if (scene.isObject(id) && ifcClassOf(scene, id) == ifcClassOf(scene, group) &&
            guidOf(scene, id) == guidOf(scene, group)) {
            return id;
        }
    }
    return none;
}

} // namespace

bool isIfcElement(const Scene& scene, NodeId id) {
    return isIfcKindOf(ifcClassOf(scene, id), "IfcElement");
}

bool isSpatialStructure(const Scene& scene, NodeId id) {
    const std::string_view ifcClass = ifcClassOf(scene, id);
    return ifcClass == "IfcProject" || (ifcClass != "IfcSpace" && isIfcKindOf(ifcClass, "IfcSpatialStructureElement"));
}

bool isPlace(const Scene& scene, NodeId id) {
    return isSpatialStructure(scene, id) || isPlaceClass(ifcClassOf(scene, id));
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

bool isFilledBody(const Scene& scene, NodeId id) {
    if (!scene.isObject(id) || scene.parent(id) == none || !cameHidden(scene, id)) {
        return false;
    }
    const Digest guid = fingerprintAsRead(scene.data(), id)->guid;
    const Fingerprint* const whole = fingerprintAsRead(scene.data(), scene.parent(id));
    return guid != 0 && whole != nullptr && whole->guid == guid && !isPlaceClass(ifcClassOf(scene, id));
}

StandIns standInsOf(const Scene& scene) {
    StandIns wholes;
    NodeSet parts;
    for (const NodeId group : scene.nodes() - scene.objects()) {
        if (!isIfcElement(scene, group)) {
            continue;
        }
        const NodeId body = bodyOf(scene, group);
        const bool hasBody = body != none;
        if (hasBody && (!isFilledBody(scene, body) || (scene.flags(body) & hiddenFlag) == 0)) {
            continue;
        }
        for (const NodeId id : scene.children(group)) {
            if (hasBody ? id != body : ifcClassOf(scene, id) == layerClass) {
                wholes.emplace(id, group);
                parts.insert(id);
            }
        }
    }
    for (const NodeId top : parts.empty() ? std::vector<NodeId>() : topmost(scene, parts)) {
        for (const NodeId id : scene.subtree(top).subspan(1)) {
            wholes.try_emplace(id, NodeId{wholes.at(scene.parent(id))});
        }
    }
    return wholes;
}

NodeSet withoutFilledBodies(const Scene& scene, NodeSet objects) {
    NodeSet filled;
    for (const auto& [part, whole] : standInsOf(scene)) {
        if (objects.contains(part)) {
            filled.insert(whole);
        }
    }
    for (const NodeId whole : filled) {
        if (const NodeId body = bodyOf(scene, whole); body != none) {
            objects.erase(body);
        }
    }
    return objects;
}

NodeSet bodilessElements(const Scene& scene) {
    NodeSet elements;
    for (const NodeId group : scene.nodes() - scene.objects()) {
        if (isIfcElement(scene, group) && bodyOf(scene, group) == none) {
            elements.insert(group);
        }
    }
    return elements;
}

} // namespace lariat
