#include "core/io/import/gltf/nodes.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/io/import/gltf/accessor.h"
#include "core/io/import/gltf/materials.h"
#include "core/io/import/node_graph.h"
#include "core/mesh/vertices.h"

#include <glm/gtc/quaternion.hpp>

namespace lariat::gltf {
namespace {

/// One mesh to be made.
struct Recipe {
    Json mesh;
    Pose pose;
    std::vector<Json> primitives{};
    std::vector<MaterialReader::Entry> materials{}; ///< one for each primitive
};

std::vector<double> numbersIn(const Json& array) {
    std::vector<double> numbers;
    for (const Json& item : array.items()) {
        numbers.push_back(item.number(0));
    }
    return numbers;
}

/// What each joint of `skin` does to the vertices of `object`. glTF places them in the world, whatever the object's
/// own transform, so that is undone.
std::vector<std::optional<Affine>> jointsOf(File& file, const Json& skin, NodeId object, std::span<const NodeId> placed,
                                            const SceneBuilder& scene) {
    const std::optional<Affine> intoObject = scene.world(object).inverse();
    std::vector<glm::mat4> binds;
    if (skin["inverseBindMatrices"]) {
        binds = Accessor(file, skin["inverseBindMatrices"]).readAll<glm::mat4>();
    }
    std::vector<std::optional<Affine>> joints;
    for (const Json& reference : skin["joints"].items()) {
        const NodeId joint = placed[file.nodes.place(reference)];
        const glm::mat4 bind = joints.size() < binds.size() ? binds[joints.size()] : glm::mat4(1);
        joints.emplace_back();
        if (intoObject && joint != none) {
            joints.back() = *intoObject * scene.world(joint) * Affine{Mat3(bind), Vec3(bind[3])};
        }
    }
    return joints;
}

/// `bytes` counts those of all meshes, since any number may be made from the same data.
BuiltMesh cook(File& file, const Recipe& recipe, std::atomic<std::size_t>& bytes) {
    BuiltMesh whole;
    MeshData joined;
    for (std::size_t number = 0; number < recipe.primitives.size(); ++number) {
        const Json& primitive = recipe.primitives[number];
        const MaterialReader::Entry& material = recipe.materials[number];
        MeshData data = readPrimitive(file, primitive, material.uvSources, recipe.pose);
        if (data.parts.empty()) {
            continue;
        }
        const BuiltMesh piece = buildMesh(std::move(data), {material.id});
        whole.faults += piece.faults;
        if (!piece.mesh.geometry) {
            continue;
        }
        limits::requireMeshBytes(bytes += piece.mesh.geometry->bytes());
        keepExtras(primitive, std::to_string(whole.mesh.materials.size()), whole.mesh.extras);
        whole.mesh.materials.push_back(material.id);
        if (recipe.primitives.size() == 1) {
            whole.mesh.geometry = piece.mesh.geometry;
        } else {
            append(joined, piece.mesh.geometry->data());
            limits::requireMeshElements(std::max(joined.positions.size(), joined.indices.size() / 3));
        }
    }
    if (!joined.parts.empty()) {
        whole.mesh.geometry = makeGeometry(std::move(joined));
    }
    whole.mesh.name = recipe.mesh["name"].text();
    keepExtras(recipe.mesh, "mesh", whole.mesh.extras);
    return whole;
}

void warnOfPoses(std::span<const Recipe> recipes, Warnings& warnings) {
    Warnings::Dropped dropped;
    for (const Recipe& recipe : recipes) {
        dropped.skins += recipe.pose.joints.empty() ? 0 : 1;
        dropped.morphs += recipe.primitives.empty() ? 0 : recipe.primitives.front()["targets"].items().size();
    }
    warnings.addDropped(dropped);
}

Affine composed(const Vec3& translation, const glm::dvec4& rotation, const Vec3& scale) {
    const Mat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    return {Mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z), translation};
}

Affine matrixOf(const Json& matrix) {
    std::array<double, 16> m{};
    matrix.copyNumbers(m);
    return {Mat3(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]), {m[12], m[13], m[14]}};
}

/// The placements that EXT_mesh_gpu_instancing lists.
std::vector<Affine> instancesOf(File& file, const Json& attributes) {
    const auto read = [&](const char* name) {
        if (!attributes[name]) {
            return std::vector<glm::vec4>();
        }
        const Accessor accessor(file, attributes[name]);
        limits::requireNodes(accessor.size());
        return accessor.readAll<glm::vec4>();
    };
    const auto translations = read("TRANSLATION");
    const auto rotations = read("ROTATION");
    const auto scales = read("SCALE");
    std::vector<Affine> instances(std::max({translations.size(), rotations.size(), scales.size()}));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        instances[i] = composed(i < translations.size() ? Vec3(translations[i]) : Vec3(0.0),
                                i < rotations.size() ? glm::dvec4(rotations[i]) : glm::dvec4(0, 0, 0, 1),
                                i < scales.size() ? Vec3(scales[i]) : Vec3(1.0));
    }
    return instances;
}

std::vector<std::uint32_t> nodesIn(const File& file, const Json& references) {
    std::vector<std::uint32_t> nodes;
    for (const Json& reference : references.items()) {
        nodes.push_back(static_cast<std::uint32_t>(file.nodes.place(reference)));
    }
    return nodes;
}

class NodeReader {
public:
    NodeReader(File& file, SceneBuilder& scene) : file_(file), scene_(scene) {
        for (const Json& key : file.root["asset"]["extras"][scalarsMark].items()) {
            scalarKeys_.insert(key.text());
        }
    }

    /// Adds one node, and its instances if it has any.
    NodeId place(std::uint32_t number, NodeId parent) {
        const auto [name, meshReference, translation, rotation, scale, matrix, extras, extensions, camera, skin,
                    weights] = file_.nodes[number].pick("name", "mesh", "translation", "rotation", "scale", "matrix",
                                                        "extras", "extensions", "camera", "skin", "weights");
        const auto mesh = static_cast<std::uint32_t>(meshReference ? file_.meshes.place(meshReference) : none);
        const Json meshExtras = mesh == none ? Json() : file_.meshes[mesh]["extras"];
        const Json instancing = extensions["EXT_mesh_gpu_instancing"];
        const std::vector<Affine> instances =
            instancing && mesh != none ? instancesOf(file_, instancing["attributes"]) : std::vector<Affine>();
        const Affine local = matrix ? matrixOf(matrix)
                                    : composed(translation.vector(Vec3(0.0)), rotation.vector(glm::dvec4(0, 0, 0, 1)),
                                               scale.vector(Vec3(1.0)));
        const bool visible = extensions["KHR_node_visibility"]["visible"].flag(true);
        const NodeId id = scene_.addNode({.node = {std::string(name.text()), parent, local, none,
                                                   visible ? NodeFlags{0} : NodeFlags{hiddenFlag | authoredHiddenFlag},
                                                   propertiesOf(extras, instances.empty() ? meshExtras : Json())},
                                          .helper = extras[helperMark].flag(false),
                                          .placeholder = mesh != none || camera || extensions["KHR_lights_punctual"],
                                          .record = number});
        const std::uint32_t poser = skin || weights ? number : none;
        if (!instances.empty()) {
            const PropertiesPtr shared = propertiesOf({}, meshExtras);
            const std::vector<Json> described = extras[instancesMark].items();
            for (std::size_t i = 0; i < instances.size(); ++i) {
                Node node{std::string(name.text()), id, instances[i], none, 0, shared};
                if (described.size() == instances.size()) {
                    node.name = described[i]["name"].text();
                    node.properties = propertiesOf(described[i]["extras"], meshExtras);
                }
                uses.push_back({scene_.addNode({.node = node, .placeholder = true, .record = number}), mesh, poser});
            }
        } else if (mesh != none) {
            uses.push_back({id, mesh, poser});
        }
        return id;
    }

    void placeBareMesh(std::uint32_t mesh) {
        const Node node{.name = {}, .properties = propertiesOf({}, file_.meshes[mesh]["extras"])};
        uses.push_back({scene_.addNode({.node = node, .placeholder = true}), mesh, none});
    }

    std::vector<MeshUse> uses;

private:
    /// The `extras` of a node, and then those of its mesh that the node does not overrule.
    PropertiesPtr propertiesOf(const Json& ofNode, const Json& ofMesh) {
        std::vector<const Property*> properties;
        for (const Json* extras : {&ofNode, &ofMesh}) {
            if (!*extras) {
                continue;
            }
            for (const Json& member : extras->isObject() ? extras->members() : std::vector{*extras}) {
                if (member.key() != helperMark && member.key() != instancesMark &&
                    (extras == &ofNode || !ofNode[member.key()])) {
                    properties.push_back(propertyOf(member));
                }
            }
        }
        return properties.empty() ? nullptr : scene_.properties().list(std::move(properties));
    }

    const Property* propertyOf(const Json& member) {
        if (member.isText()) {
            return scene_.properties().intern({member.key(), member.text()});
        }
        const bool scalar = member.isScalar() && scalarKeys_.contains(member.key());
        return scene_.properties().intern({member.key(), member.written(), scalar ? Property::Scalar : Property::Json});
    }

    File& file_;
    SceneBuilder& scene_;
    std::unordered_set<std::string_view> scalarKeys_;
};

} // namespace

void readMeshes(File& file, std::span<const MeshUse> uses, std::span<const NodeId> placed, const AssetPtr& asset,
                SceneBuilder& scene) {
    std::vector<Recipe> recipes;
    std::vector<std::size_t> recipeOfUse;
    std::vector<std::size_t> asStored(file.meshes.size(), none); // the recipe of each mesh in its own pose
    std::map<std::pair<std::uint32_t, std::vector<double>>, std::size_t> byWeights;
    for (const MeshUse& use : uses) {
        if (use.node == none && asStored[use.mesh] != none) {
            recipeOfUse.push_back(asStored[use.mesh]);
            continue;
        }
        const Json& mesh = file.meshes[use.mesh];
        const Json node = use.node == none ? Json() : file.nodes[use.node];
        Pose pose{numbersIn(node["weights"] ? node["weights"] : mesh["weights"]), {}};
        if (node["skin"]) {
            pose.joints = jointsOf(file, file.skins[node["skin"]], use.object, placed, scene);
        }
        const std::size_t recipe = pose.joints.empty()
                                       ? byWeights.try_emplace({use.mesh, pose.weights}, recipes.size()).first->second
                                       : recipes.size();
        if (recipe == recipes.size()) {
            recipes.push_back({mesh, std::move(pose), mesh["primitives"].items()});
        }
        asStored[use.mesh] = use.node == none ? recipe : asStored[use.mesh];
        recipeOfUse.push_back(recipe);
    }

    MaterialReader materials(file, scene);
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        file.source.progress.report(i, 2 * recipes.size());
        for (const Json& primitive : recipes[i].primitives) {
            recipes[i].materials.push_back(materials.materialOf(primitive));
        }
    }

    limits::requireMeshes(recipes.size());
    std::vector<BuiltMesh> built(recipes.size());
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::size_t> done = 0;
    parallelFor(recipes.size(), 1 + recipes.size() / 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            built[i] = cook(file, recipes[i], bytes);
            file.source.progress.report(recipes.size() + ++done, 2 * recipes.size());
        }
    });
    std::vector<MeshId> ids;
    for (BuiltMesh& mesh : built) {
        mesh.mesh.assets.assign(asset ? 1 : 0, asset);
        ids.push_back(scene.addMesh(std::move(mesh)));
    }
    for (std::size_t i = 0; i < uses.size(); ++i) {
        scene.setMesh(uses[i].object, ids[recipeOfUse[i]]);
    }
    warnOfPoses(recipes, file.source.warnings);
}

Tree readNodes(File& file, const Json& chosen, SceneBuilder& scene) {
    NodeReader reader(file, scene);
    if (file.nodes.size() == 0) { // a library of meshes
        for (std::uint32_t mesh = 0; mesh < file.meshes.size(); ++mesh) {
            reader.placeBareMesh(mesh);
        }
        return {{}, std::move(reader.uses)};
    }
    NodeGraph graph;
    for (std::size_t node = 0; node < file.nodes.size(); ++node) {
        graph.add(nodesIn(file, file.nodes[node]["children"]));
    }
    const std::vector<std::uint32_t> roots = chosen ? nodesIn(file, chosen["nodes"]) : graph.orphans();
    scene.reserveNodes(graph.countFrom(roots));

    std::vector<NodeId> placed(file.nodes.size(), none);
    std::vector<std::pair<std::uint32_t, NodeId>> waiting; // nodes with their parents, the next one last
    const auto await = [&](std::span<const std::uint32_t> nodes, NodeId parent) {
        for (const std::uint32_t node : std::views::reverse(nodes)) {
            waiting.emplace_back(node, parent);
        }
    };
    for (await(roots, none); !waiting.empty();) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        placed[node] = reader.place(node, parent);
        await(graph.childrenOf(node), placed[node]);
    }
    return {std::move(placed), std::move(reader.uses)};
}

} // namespace lariat::gltf
