#include "core/io/export/gltf/meshes.h"

#include "core/base/parallel.h"
#include "core/mesh/solid.h"
#include "core/mesh/vertices.h"

namespace lariat::gltf_export {
namespace {

/// Whether a viewer that drops back faces would leave holes in it: it is not watertight, or does not face out all over.
bool showsItsBack(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const SolidInfo& solid = geometry.solid();
    if (!solid.watertight) {
        return geometry.triangleCount() > 0;
    }
    const Vec3 apex = geometry.bounds().centre();
    double enclosed = 0; // as the faces are wound
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        enclosed += glm::dot(mesh.corner(first) - apex, mesh.faceNormal(first)) / 6;
    });
    return std::abs(enclosed - solid.volume) > 1e-4 * solid.volume;
}

/// glTF demands every UV set that a texture names, and those below it.
std::size_t uvSetsOf(const Material& material) {
    std::size_t sets = 0;
    forEachTexture(material, [&](const Texture& texture) {
        sets = std::max<std::size_t>(sets, texture.exists() ? texture.uvSet + 1 : 0);
    });
    return sets;
}

/// Whether the user has changed a property that an object has from its mesh's extras.
bool overrulesItsMesh(const Scene& scene, NodeId object) {
    const Extras& extras = scene.mesh(object).extras;
    const NodeId holder =
        (scene.flags(object) & bodyFlag) != 0 && scene.parent(object) != none ? scene.parent(object) : object;
    if (scene.originalProperties(holder).empty() || !extras.contains("mesh")) {
        return false;
    }
    return std::ranges::any_of(membersOf(extras.at("mesh")), [&](const auto& member) {
        return !propertyIn(scene.originalProperties(holder), member.first).isBlank();
    });
}

JsonWriter weightsOf(const MeshData& mesh) {
    std::vector<float> weights(mesh.targetCount());
    for (const CarriedAttribute& attribute : mesh.carried) {
        if (attribute.layout.target != CarriedAttribute::noTarget) {
            weights[attribute.layout.target] = attribute.layout.weight;
        }
    }
    JsonWriter list;
    for (const float weight : weights) {
        list.value(weight);
    }
    return list;
}

/// They are no fact about an object, but what viewers call its morph targets.
JsonWriter targetNamesOf(const Mesh& mesh) {
    JsonWriter names;
    if (mesh.extras.contains("mesh")) {
        for (const auto& [key, json] : membersOf(mesh.extras.at("mesh"))) {
            if (key == "targetNames" && mesh.geometry->data().targetCount() > 0) {
                names.key(key).raw(json);
            }
        }
    }
    return names;
}

} // namespace

MeshWriter::MeshWriter(ExportTask& task, Parts& parts) : task_(task), parts_(parts), materials_(parts) {
    std::vector<std::pair<const Geometry* const, Use>*> all;
    IdSet seen;
    for (const NodeId id : task.objects) {
        if (overrulesItsMesh(task.scene, id)) {
            overruled_.insert(task.scene.meshId(id));
        }
        const Mesh& mesh = task.scene.mesh(id);
        const auto [entry, isNew] = uses_.try_emplace(mesh.geometry.get());
        if (isNew) {
            all.push_back(&*entry);
        }
        Use& use = entry->second;
        use.largestScale = std::max(use.largestScale, largestStretch(task.scene.world(id).linear));
        if (seen.contains(task.scene.meshId(id))) {
            continue;
        }
        seen.insert(task.scene.meshId(id));
        use.uvSets.resize(mesh.materials.size());
        for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
            const Material& material = task.scene.material(mesh.materials[part]);
            use.uvSets[part] = std::max(use.uvSets[part], uvSetsOf(material));
            use.sidesAreUnstated = use.sidesAreUnstated || material.sides == Sides::Unstated;
        }
    }
    parallelEach(all.size(), [&](std::size_t i) {
        task.progress.report(0.0);
        Use& use = all[i]->second;
        use.showsItsBack = use.sidesAreUnstated && showsItsBack(*all[i]->first);
        if (task.options.compression != Compression::None) { // plain shapes would only wait, and take memory
            prepare(*all[i]->first, use);
        }
    });
}

void MeshWriter::prepare(const Geometry& geometry, Use& use) const {
    const MeshData& whole = geometry.data();
    const std::optional<Grid> grid = Grid::forPositions(geometry, use.largestScale); // one, so that parts meet
    for (std::size_t number = 0; number < whole.parts.size(); ++number) {
        const Part& part = whole.parts[number];
        use.shapes.emplace_back(whole.parts.size() == 1 ? whole
                                                        : extractPrimitives(whole, part.kind, whole.indicesOf(part)),
                                use.uvSets[number], task_.options.compression, grid);
    }
}

const MeshWriter::Entry& MeshWriter::entryOf(MeshId id) {
    const auto [entry, isNew] = meshes_.try_emplace(id);
    if (!isNew) {
        return entry->second;
    }
    const Mesh& mesh = task_.scene.data().meshes[id];
    Use& use = uses_.at(mesh.geometry.get());
    if (use.primitives.empty()) {
        if (use.shapes.empty()) {
            prepare(*mesh.geometry, use);
        }
        for (const Shape& shape : std::exchange(use.shapes, {})) {
            use.primitives.push_back(shape.addTo(parts_));
        }
    }
    JsonWriter json;
    json.member("name", mesh.name, "").key("primitives").beginArray();
    for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
        auto [primitive, extensions] = use.primitives[part];
        materials_.dress(primitive, extensions, task_.scene.material(mesh.materials[part]), use.showsItsBack);
        primitive.object("extensions", extensions);
        writeExtras(primitive, mesh.extras, std::to_string(part));
        json.beginObject().raw(primitive.text()).endObject();
    }
    json.endArray().array("weights", weightsOf(mesh.geometry->data()));
    if (task_.options.properties && mesh.extras.contains("mesh") &&
        !overruled_.contains(id)) { // they are its objects' properties
        writeExtras(json, mesh.extras, "mesh");
        entry->second.extras = membersOf(mesh.extras.at("mesh"));
    } else {
        json.object("extras", targetNamesOf(mesh));
    }
    entry->second.index = parts_.meshes.add(json);
    return entry->second;
}

} // namespace lariat::gltf_export
