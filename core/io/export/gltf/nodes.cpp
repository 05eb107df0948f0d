#include "core/io/export/gltf/nodes.h"

#include "core/base/parallel.h"
#include "core/math/decompose.h"
#include "core/mesh/solid.h"
#include "core/mesh/vertices.h"

#include <glm/gtc/quaternion.hpp>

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

/// A transform as glTF's nodes state it.
struct Trs {
    Vec3 translation{0.0};
    Mat3 rotation{1.0};
    Vec3 scale{1.0};
};

/// The transforms, outermost first, whose product is `local` even for a reader that uses floats.
/// `toMetres` is the scale of the space that it stands in.
std::vector<Trs> stepsOf(const Affine& local, double toMetres) {
    std::vector<Trs> steps;
    Vec3 translation = local.translation;
    if (const Vec3 rounded = roundedToFloats(translation);
        glm::distance(rounded, translation) * toMetres > allowedRounding) {
        steps.push_back({rounded});
        translation -= rounded;
    }
    if (const Factors factors = factorize(local.linear); !factors.sheared()) {
        steps.push_back({translation, factors.rotation, factors.scale});
    } else {
        const SingularValues parts = singularValues(local.linear);
        steps.push_back({translation, parts.outer, parts.scale});
        steps.push_back({Vec3(0.0), parts.inner});
    }
    return steps;
}

/// A float's few digits, unless they could be off by a noticeable length.
void writeTranslation(JsonWriter& out, const Vec3& translation, double toMetres) {
    const double step = maxComponent(magnitudes(translation)) * std::numeric_limits<float>::epsilon();
    if (step * toMetres > allowedRounding / 10) {
        out.member("translation", translation);
    } else {
        out.member("translation", glm::vec3(translation), glm::vec3(0));
    }
}

glm::dvec4 quaternionOf(const Mat3& rotation) {
    const auto turn = glm::normalize(glm::quat_cast(rotation));
    return {turn.x, turn.y, turn.z, turn.w};
}

bool differsFromOne(const Vec3& scale, bool ofObject) {
    return maxComponent(glm::abs(scale - 1.0)) > (ofObject ? 3e-7 : 1e-14);
}

/// An object's rotation and scale act only on floats, so floats do for them. A group's may act on far translations.
void writeTransform(JsonWriter& out, const Trs& trs, double toMetres, bool ofObject) {
    const auto write = [&]<int N>(const char* key, const glm::vec<N, double>& numbers) {
        if (ofObject) {
            out.member(key, glm::vec<N, float>(numbers));
        } else {
            out.member(key, numbers);
        }
    };
    writeTranslation(out, trs.translation, toMetres);
    if (const glm::dvec4 turn = quaternionOf(trs.rotation); glm::length(Vec3(turn)) > 1e-14) {
        write("rotation", turn);
    }
    if (differsFromOne(trs.scale, ofObject)) {
        write("scale", trs.scale);
    }
}

/// The steps that place a node, and the scale of the space that they stand in.
struct Placement {
    std::vector<Trs> steps;
    double toMetres;
};

Placement placementOf(const ExportTask& task, NodeId id) {
    const NodeId parent = task.scene.parent(id);
    const double toMetres = task.scene.space(parent).largestScale();
    return {stepsOf(parent == none ? task.placement * task.scene.local(id) : task.scene.local(id), toMetres), toMetres};
}

/// Objects of one group and one mesh, which one node places through EXT_mesh_gpu_instancing.
struct Batches {
    std::unordered_map<NodeId, std::vector<NodeId>> byFirst;
    NodeSet others; ///< those after the first, which need no node
};

Batches batchesOf(const ExportTask& task) {
    std::map<std::pair<NodeId, MeshId>, std::vector<NodeId>> alike;
    for (const NodeId id : task.objects) {
        // Viewers do not turn the faces of a mirrored instance.
        if (const auto steps = placementOf(task, id).steps;
            steps.size() == 1 && glm::all(glm::greaterThan(steps.front().scale, Vec3(0.0))) &&
            (task.scene.flags(id) & hiddenFlag) == 0) {
            alike[{task.scene.parent(id), task.scene.meshId(id)}].push_back(id);
        }
    }
    Batches batches;
    for (const auto& [key, objects] : alike) {
        if (objects.size() > 1) {
            batches.others.insert(std::span(objects).subspan(1));
            batches.byFirst[objects.front()] = objects;
        }
    }
    return batches;
}

/// The node's `extras` list the objects' names and properties, in the order of the instances.
void addBatch(ExportTask& task, std::span<const NodeId> objects, Parts& parts, const MeshWriter::Entry& mesh,
              PropertyWriter& properties) {
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    JsonWriter list;
    for (const NodeId id : objects) {
        const Trs trs = placementOf(task, id).steps.front();
        translations.emplace_back(trs.translation);
        rotations.emplace_back(quaternionOf(trs.rotation));
        scales.emplace_back(trs.scale);
        list.beginObject().member("name", task.scene.name(id), "");
        if (task.options.properties) {
            properties.write(list, task.scene.properties(id), mesh.extras);
        }
        list.endObject();
    }
    JsonWriter attributes;
    const auto add = [&]<int N>(const char* name, const std::vector<glm::vec<N, float>>& rows) {
        attributes.member(name, parts.accessors.add(parts.buffer.addInstances(rows)));
    };
    add("TRANSLATION", translations);
    if (std::ranges::any_of(rotations, [](const glm::vec4& turn) { return glm::vec3(turn) != glm::vec3(0); })) {
        add("ROTATION", rotations);
    }
    if (std::ranges::any_of(scales, [](const glm::vec3& scale) { return differsFromOne(scale, true); })) {
        add("SCALE", scales);
    }
    constexpr const char* extension = "EXT_mesh_gpu_instancing";
    parts.extensions[extension] = true;
    parts.nodes.add(
        JsonWriter()
            .member("name", task.scene.mesh(objects.front()).name, "")
            .member("mesh", mesh.index)
            .object("extensions", JsonWriter().object(extension, JsonWriter().object("attributes", attributes)))
            .object("extras", JsonWriter().member(helperMark, true).array(instancesMark, list)));
}

/// Whether the user has changed a property that an object has from its mesh's extras.
bool overrulesItsMesh(const Scene& scene, NodeId object) {
    const Extras& extras = scene.mesh(object).extras;
    if (scene.originalProperties(object).empty() || !extras.contains("mesh")) {
        return false;
    }
    return std::ranges::any_of(membersOf(extras.at("mesh")), [&](const auto& member) {
        return !propertyIn(scene.originalProperties(object), member.first).isBlank();
    });
}

} // namespace

MeshWriter::MeshWriter(ExportTask& task, Parts& parts) : task_(task), parts_(parts), materials_(task.scene, parts) {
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
        const Sides sides = task_.scene.material(mesh.materials[part]).sides;
        const bool twoSided = sides == Sides::Unstated ? use.showsItsBack : sides == Sides::Two;
        JsonWriter primitive = use.primitives[part];
        primitive.member("material", materials_.indexOf(mesh.materials[part], twoSided));
        writeExtras(primitive, mesh.extras, std::to_string(part));
        json.beginObject().raw(primitive.text()).endObject();
    }
    json.endArray();
    if (task_.options.properties && mesh.extras.contains("mesh") &&
        !overruled_.contains(id)) { // they are its objects' properties
        writeExtras(json, mesh.extras, "mesh");
        entry->second.extras = membersOf(mesh.extras.at("mesh"));
    }
    for (const AssetPtr& asset : mesh.assets) {
        if ((!asset->copyright.empty() || !asset->extras.empty()) &&
            std::ranges::none_of(assets_,
                                 [&](const Asset* known) { return known == asset.get() || *known == *asset; })) {
            assets_.push_back(asset.get());
        }
    }
    entry->second.index = parts_.meshes.add(json);
    return entry->second;
}

JsonWriter writeNodes(ExportTask& task, Parts& parts, MeshWriter& meshes, PropertyWriter& properties) {
    const Scene& scene = task.scene;
    ObjectList& nodes = parts.nodes;
    const Batches batches = task.options.gpuInstances ? batchesOf(task) : Batches();
    std::vector<NodeId> written = task.nodes;
    std::erase_if(written, [&](NodeId id) { return batches.others.contains(id); });

    // A node comes before its children and lists their indices, so all steps are counted first.
    JsonWriter tops;
    std::unordered_map<NodeId, JsonWriter> children;
    std::size_t count = 0;
    for (const NodeId id : written) {
        (scene.parent(id) == none ? tops : children[scene.parent(id)]).value(count);
        count += placementOf(task, id).steps.size();
    }

    const Members noMembers;
    for (const NodeId id : written) {
        task.progress.report(nodes.size(), count + 1);
        if (const auto batch = batches.byFirst.find(id); batch != batches.byFirst.end()) {
            addBatch(task, batch->second, parts, meshes.entryOf(scene.meshId(id)), properties);
            continue;
        }
        const auto [steps, toMetres] = placementOf(task, id);
        for (const Trs& step : std::span(steps).first(steps.size() - 1)) {
            JsonWriter helper;
            writeTransform(helper, step, toMetres, scene.isObject(id));
            nodes.add(helper.array("children", JsonWriter().value(nodes.size() + 1))
                          .object("extras", JsonWriter().member(helperMark, true)));
        }
        JsonWriter node;
        writeTransform(node.member("name", scene.name(id), ""), steps.back(), toMetres, scene.isObject(id));
        const MeshWriter::Entry* const mesh = scene.isObject(id) ? &meshes.entryOf(scene.meshId(id)) : nullptr;
        if (mesh != nullptr) {
            node.member("mesh", mesh->index);
        } else {
            node.array("children", children[id]);
        }
        if ((scene.flags(id) & hiddenFlag) != 0) {
            constexpr const char* extension = "KHR_node_visibility";
            parts.extensions[extension] = false;
            node.object("extensions", JsonWriter().object(extension, JsonWriter().member("visible", false)));
        }
        if (task.options.properties) {
            properties.write(node, scene.properties(id), mesh != nullptr ? mesh->extras : noMembers);
        }
        nodes.add(node);
    }
    return tops;
}

} // namespace lariat::gltf_export
