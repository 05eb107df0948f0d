#include "core/operations/mesh_users.h"

#include "core/scene/identity.h"

namespace lariat {

std::vector<MeshUsers> groupByMesh(const Scene& scene, const NodeSet& nodes) {
    std::vector<MeshUsers> groups;
    std::vector<std::size_t> places(scene.data().meshes.size(), none);
    for (const NodeId id : nodes& scene.objects()) {
        std::size_t& place = places[scene.meshId(id)];
        if (place == none) {
            place = groups.size();
            groups.push_back({&scene.mesh(id), {}});
        }
        groups[place].objects.push_back(id);
        groups[place].largestScale = std::max(groups[place].largestScale, scene.world(id).largestScale());
    }
    return groups;
}

Mesh toMesh(std::string name, PaintedMesh painted, const Mesh& source) {
    Extras extras = source.extras;
    if (painted.materials != source.materials) { // the parts are other ones
        std::erase_if(extras, [](const auto& entry) { return entry.first != "mesh"; });
    }
    return {std::move(name), makeGeometry(std::move(painted.data)), std::move(painted.materials), std::move(extras),
            source.assets};
}

NodeSet replaceMeshes(Edit& edit, std::span<const MeshUsers> groups, std::vector<PaintedMesh> results) {
    NodeSet emptied;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (results[i].data.indices.empty()) {
            emptied.insert(groups[i].objects);
        } else if (results[i].data != groups[i].mesh->geometry->data()) {
            const MeshId mesh = edit.add(toMesh(groups[i].mesh->name, std::move(results[i]), *groups[i].mesh));
            for (const NodeId id : groups[i].objects) {
                edit.patch.meshIds.set(id, mesh);
            }
        }
    }
    return emptied;
}

PaintedMesh cleanedMesh(const MeshUsers& users) {
    return cleaned(users.mesh->geometry->data(), users.mesh->materials);
}

PropertiesPtr propertiesOfPiece(const Scene& scene, NodeId object, PropertyPool& pool) {
    std::vector<Property> removed;
    for (const Property& property : scene.properties(object)) {
        if (holdsOnlyOfWhole(property)) {
            removed.push_back(Property::blank(property.key));
        }
    }
    const PropertiesPtr& whole = scene.data().properties[object];
    return removed.empty() ? whole : pool.changed(whole, removed);
}

} // namespace lariat
