#include "core/io/import/gltf/nodes.h"

#include "core/base/limits.h"
#include "core/io/import/gltf/accessor.h"
#include "core/io/import/gltf/components.h"
#include "core/io/import/node_graph.h"
#include "core/scene/identity.h"

namespace lariat::gltf {
namespace {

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
        instances[i] = Trs{i < translations.size() ? Vec3(translations[i]) : Vec3(0.0),
                           i < rotations.size() ? rotationFromQuaternion(rotations[i]) : Mat3(1.0),
                           i < scales.size() ? Vec3(scales[i]) : Vec3(1.0)}
                           .matrix();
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
    NodeReader(File& file, const ComponentReader& components, SceneBuilder& scene)
        : file_(file), components_(components), scene_(scene) {
        for (const Json& key : file.root["asset"]["extras"][scalarsMark].items()) {
            scalarKeys_.insert(key.text());
        }
    }

    /// Adds one node, and its instances if it has any.
    NodeId place(std::uint32_t number, NodeId parent, bool isLeaf) {
        const auto [name, meshReference, translation, rotation, scale, matrix, extras, extensions, camera, skin,
                    weights] = file_.nodes[number].pick("name", "mesh", "translation", "rotation", "scale", "matrix",
                                                        "extras", "extensions", "camera", "skin", "weights");
        const auto mesh = static_cast<std::uint32_t>(meshReference ? file_.meshes.place(meshReference) : none);
        const Json meshExtras = mesh == none ? Json() : file_.meshes[mesh]["extras"];
        const Json instancing = extensions["EXT_mesh_gpu_instancing"];
        const std::vector<Affine> instances =
            instancing && mesh != none ? instancesOf(file_, instancing["attributes"]) : std::vector<Affine>();
        Trs rest{translation.vector(Vec3(0.0)), rotationFromQuaternion(rotation.vector(glm::dvec4(0, 0, 0, 1))),
                 scale.vector(Vec3(1.0))};
        const Affine local = matrix ? matrixOf(matrix) : rest.matrix();
        if (components_.isRigged(number) && (matrix || !local.inRange())) {
            rest = local.inRange() ? Trs::of(local) : Trs();
        }
        const bool helper = extras[helperMark].flag(false);
        const ComponentsPtr components =
            components_.of(number, camera, extensions, rest, isLeaf && mesh == none && !helper);
        // The weights of instances are those of their meshes.
        const auto [ofNode, ofInstances] =
            instances.empty() ? std::pair(components, ComponentsPtr()) : splitOffMesh(components);
        const bool visible = extensions["KHR_node_visibility"]["visible"].flag(true);
        const NodeId id = scene_.addNode({.node = {std::string(name.text()),
                                                   parent,
                                                   local,
                                                   none,
                                                   visible ? NodeFlags{0} : NodeFlags{hiddenFlag | authoredHiddenFlag},
                                                   propertiesOf(extras, instances.empty() ? meshExtras : Json()),
                                                   none,
                                                   {},
                                                   ofNode},
                                          .helper = helper,
                                          .placeholder = mesh != none,
                                          .record = number});
        const std::uint32_t poser = skin || weights ? number : none;
        if (!instances.empty()) {
            const PropertiesPtr shared = propertiesOf({}, meshExtras);
            const std::vector<Json> described = extras[instancesMark].items();
            for (std::size_t i = 0; i < instances.size(); ++i) {
                Node node{std::string(name.text()), id, instances[i], none, 0, shared, none, {}, ofInstances};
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
    const ComponentReader& components_;
    SceneBuilder& scene_;
    std::unordered_set<std::string_view> scalarKeys_;
};

} // namespace

Tree readNodes(File& file, const Json& chosen, const ComponentReader& components, SceneBuilder& scene) {
    NodeReader reader(file, components, scene);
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
    await(roots, none);
    while (!waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        placed[node] = reader.place(node, parent, graph.childrenOf(node).empty());
        await(graph.childrenOf(node), placed[node]);
    }
    return {std::move(placed), std::move(reader.uses)};
}

} // namespace lariat::gltf
