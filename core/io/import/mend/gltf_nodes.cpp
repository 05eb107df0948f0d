#include "core/io/import/mend/gltf_nodes.h"

#include "core/io/import/limits.h"

#include <glm/gtc/quaternion.hpp>

#include <ranges>

namespace lariat {
namespace {

using Json = nlohmann::json;

/// Takes `count` numbers out of a node. Empty if it has no such member.
std::vector<double> takeNumbers(Json& node, const char* key, std::size_t count) {
    const Json& value = member(node, key);
    if (value.is_null()) {
        return {};
    }
    auto numbers = value.get<std::vector<double>>();
    if (numbers.size() != count) {
        throw Error(Text::tr("A node's %1 needs %2 numbers.").arg(key).arg(count));
    }
    node.erase(key);
    return numbers;
}

/// The translations, rotations and scales of one or more placements. A kind that is not given is empty.
struct Placements {
    std::vector<double> translations;
    std::vector<double> rotations;
    std::vector<double> scales;

    [[nodiscard]] std::size_t size() const {
        return std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3});
    }
    Affine operator[](std::size_t i) const {
        const auto vector = [&](const std::vector<double>& all, double fallback) {
            return 3 * i + 3 <= all.size() ? Vec3(all[3 * i], all[3 * i + 1], all[3 * i + 2]) : Vec3(fallback);
        };
        Affine result{Affine::scale(vector(scales, 1)).linear, vector(translations, 0)};
        if (4 * i + 4 <= rotations.size()) {
            const double* q = &rotations[4 * i];
            result.linear = glm::mat3_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2]))) * result.linear;
        }
        return result;
    }
};

Affine takeTransform(Json& node) {
    const Placements parts{takeNumbers(node, "translation", 3), takeNumbers(node, "rotation", 4),
                           takeNumbers(node, "scale", 3)};
    const std::vector<double> m = takeNumbers(node, "matrix", 16);
    return m.empty() ? parts[0]
                     : Affine{Mat3(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]), {m[12], m[13], m[14]}};
}

std::vector<Affine> instancesOf(const Json& attributes, GltfBuffers& buffers) {
    const auto read = [&](const char* key) {
        return attributes.contains(key) ? buffers.read(indexIn(attributes[key])) : std::vector<double>();
    };
    const Placements placements{read("TRANSLATION"), read("ROTATION"), read("SCALE")};
    limits::requireNodes(placements.size());
    std::vector<Affine> instances(placements.size());
    for (std::size_t i = 0; i < instances.size(); ++i) {
        instances[i] = placements[i];
    }
    return instances;
}

void noteExtras(const Json& extras, NodeNote& note) {
    PropertyPool pool;
    std::vector<const Property*> properties;
    const auto add = [&](const std::string& key, const Json& value) {
        properties.push_back(pool.intern({key, value.is_string() ? value.get<std::string>() : value.dump(),
                                          value.is_string() ? Property::Text : Property::Json}));
    };
    if (extras.is_object()) {
        for (auto item = extras.begin(); item != extras.end(); ++item) {
            if (item.key() == "lariat:helper") {
                note.helper = *item == true;
            } else {
                add(item.key(), *item);
            }
        }
    } else if (!extras.is_null()) {
        add("extras", extras);
    }
    note.properties = pool.list(std::move(properties));
}

/// For each node, the size of the tree from it down. A node that has several parents counts once for each.
std::vector<std::size_t> treeSizes(const Json& nodes, const std::vector<std::size_t>& parentCounts) {
    std::vector<std::size_t> waiting = parentCounts;
    std::vector<std::size_t> order; // parents first
    std::vector<std::size_t> depths(nodes.size(), 1);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (waiting[node] == 0) {
            order.push_back(node);
        }
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Json& index : member(nodes[order[next]], "children")) {
            const std::size_t child = indexIn(index);
            limits::requireDepth(depths[child] = std::max(depths[child], depths[order[next]] + 1));
            if (--waiting[child] == 0) {
                order.push_back(child);
            }
        }
    }
    if (order.size() < nodes.size()) {
        throw Error(Text::tr("A node is its own ancestor."));
    }
    std::vector<std::size_t> sizes(nodes.size(), 1);
    for (const auto node : std::views::reverse(order)) {
        for (const Json& child : member(nodes[node], "children")) {
            limits::requireNodes(sizes[node] += sizes[indexIn(child)]);
        }
    }
    return sizes;
}

} // namespace

void chooseGltfScene(Json& document, Warnings& warnings) {
    Json& nodes = document["nodes"];
    if (nodes.empty()) { // a library of meshes
        nodes = Json::array();
        for (std::size_t mesh = 0; mesh < member(document, "meshes").size(); ++mesh) {
            nodes.push_back({{"mesh", mesh}});
        }
    }
    std::vector<std::size_t> parentCounts(nodes.size());
    const auto nodeAt = [&](const Json& index) {
        if (indexIn(index) >= nodes.size()) {
            throw Error(Text::tr("It refers to node %1, which does not exist.").arg(indexIn(index)));
        }
        return indexIn(index);
    };
    for (const Json& node : nodes.get_ref<const Json::array_t&>()) {
        for (const Json& child : member(node, "children")) {
            ++parentCounts[nodeAt(child)];
        }
    }
    const std::vector<std::size_t> sizes = treeSizes(nodes, parentCounts);

    const Json& scenes = member(document, "scenes");
    Json roots = Json::array();
    if (scenes.empty()) {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (parentCounts[node] == 0) {
                roots.push_back(node);
            }
        }
    } else {
        roots = member(scenes.at(document.contains("scene") ? indexIn(document["scene"]) : 0), "nodes");
        warnings.addCount(Text::tr("Only the default scene was read. Other scenes left out: %1."), scenes.size() - 1);
    }
    std::size_t total = 0;
    for (const Json& root : roots) {
        limits::requireNodes(total += sizes[nodeAt(root)]);
    }
    if (total == 0) {
        throw noGeometry();
    }
    document["scenes"] = Json::array({Json::object({{"nodes", roots}})});
    document["scene"] = 0;
}

void noteGltfNodes(Json& document, GltfBuffers& buffers, Mended& mended) {
    std::size_t instances = 0;
    for (Json& node : document["nodes"]) {
        const Json& name = member(node, "name");
        const Json& extensions = member(node, "extensions");
        NodeNote note{.name = name.is_string() ? name.get<std::string>() : "", .local = takeTransform(node)};
        noteExtras(member(node, "extras"), note);
        note.flags = member(member(extensions, "KHR_node_visibility"), "visible") == false ? hiddenFlag : 0;
        note.instances = instancesOf(member(member(extensions, "EXT_mesh_gpu_instancing"), "attributes"), buffers);
        note.placeholder = node.contains("camera") || extensions.contains("KHR_lights_punctual");
        limits::requireNodes(instances += note.instances.size());
        for (const char* key : {"extras", "extensions", "camera"}) {
            node.erase(key);
        }
        node["name"] = mended.addNode(std::move(note));
    }
}

} // namespace lariat
