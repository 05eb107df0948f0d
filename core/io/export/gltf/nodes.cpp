#include "core/io/export/gltf/nodes.h"

#include "core/io/export/gltf/components.h"
#include "core/io/export/gltf/meshes.h"
#include "core/scene/models.h"
#include "core/scene/rigs.h"

namespace lariat::gltf_export {
namespace {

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

/// Whether it only moves, turns and scales evenly, and floats can hold keys that it has moved.
bool suitsKeys(const Affine& offset, double toMetres) {
    const Factors factors = factorize(offset.linear);
    return factors.scale.x > 0 && !factors.sheared() && !differsFromOne(factors.scale / factors.scale.x, true) &&
           roundingAt(maxComponent(magnitudes(offset.translation))) * toMetres < allowedRounding;
}

/// The glTF nodes for one of the scene's. Each lies in the one before it, and all but the main one are helpers.
struct Placement {
    std::vector<Trs> steps;
    double toMetres; ///< the scale of the space that they stand in
    std::size_t main = 0;
    Affine keyOffset{}; ///< what is to be done to the keys of its channels
};

/// Whether it stands for the scene of a glTF file, and the user has given it nothing that a node would have to hold.
bool isBareWrapper(const Scene& scene, NodeId id) {
    constexpr NodeFlags both = wrapperFlag | namelessFlag;
    return (scene.flags(id) & (both | hiddenFlag)) == both && scene.parent(id) == none &&
           scene.properties(id).empty() && (keepsItsName(scene, id) || scene.origin(id).model == none);
}

/// Whether an object and its group are still what one node became.
bool isBodyOfItsGroup(const Scene& scene, NodeId id) {
    const NodeId group = scene.parent(id);
    return (scene.flags(id) & (bodyFlag | hiddenFlag)) == bodyFlag && scene.isObject(id) && group != none &&
           scene.name(id) == scene.name(group) && scene.properties(id).empty() && nearlyEqual(scene.local(id), {}) &&
           !scene.components(id).moves();
}

class NodeWriter {
public:
    NodeWriter(ExportTask& task, Parts& parts, AnimationWriter& animations, PropertyWriter& properties)
        : task_(task), scene_(task.scene), parts_(parts), animations_(animations), properties_(properties),
          meshes_(task, parts) {}

    JsonWriter run() {
        findAbsorbed();
        std::vector<NodeId> written = task_.nodes;
        std::erase_if(written, [&](NodeId id) { return absorbed_.contains(id); });
        JsonWriter tops = number(written);
        for (const NodeId id : written) {
            task_.progress.report(parts_.nodes.size(), count_ + 1);
            if (const auto batch = batches_.find(id); batch != batches_.end()) {
                addBatch(batch->second);
            } else {
                add(id);
            }
        }
        while (parts_.nodes.size() < count_) { // the stand-ins for joints
            parts_.nodes.add(helper({}));
        }
        return tops;
    }

private:
    /// Finds the scene's nodes that need none of their own.
    void findAbsorbed() {
        const auto wrapper = std::ranges::find_if(task_.nodes, [&](NodeId id) { return isBareWrapper(scene_, id); });
        if (wrapper != task_.nodes.end()) {
            absorbed_.insert(wrapper_ = *wrapper);
        }
        std::map<std::pair<NodeId, MeshId>, std::vector<NodeId>> alike;
        for (const NodeId id : task_.objects) {
            if (isBodyOfItsGroup(scene_, id) && scene_.parent(id) != wrapper_ &&
                bodies_.try_emplace(scene_.parent(id), id).second) {
                absorbed_.insert(id);
            } else if (task_.options.gpuInstances && suitsInstancing(id)) {
                alike[{scene_.parent(id), scene_.meshId(id)}].push_back(id);
            }
        }
        for (const auto& [key, objects] : alike) {
            if (objects.size() > 1) {
                absorbed_.insert(std::span(objects).subspan(1));
                batches_[objects.front()] = objects;
            }
        }
    }

    /// Viewers do not turn the faces of a mirrored instance.
    [[nodiscard]] bool suitsInstancing(NodeId id) const {
        const std::vector<Trs> steps = placementOf(id).steps;
        return steps.size() == 1 && glm::all(glm::greaterThan(steps.front().scale, Vec3(0.0))) &&
               (scene_.flags(id) & hiddenFlag) == 0 && scene_.components(id).isBlank();
    }

    [[nodiscard]] NodeId parentOf(NodeId id) const { return scene_.parent(id) == wrapper_ ? none : scene_.parent(id); }

    [[nodiscard]] Placement placementOf(NodeId id) const {
        const bool isTop = parentOf(id) == none;
        const double toMetres = isTop ? 1 : scene_.space(scene_.parent(id)).largestScale();
        const auto inFile = [&](const Affine& local) {
            return isTop ? task_.placement * scene_.space(scene_.parent(id)) * local : local;
        };
        const Components& components = scene_.components(id);
        if (!components.moves()) {
            Placement placement{stepsOf(inFile(scene_.local(id)), toMetres), toMetres};
            placement.main = placement.steps.size() - 1;
            return placement;
        }
        Placement placement{{components.rest}, toMetres};
        if (const Affine offset = inFile(offsetOfPath(components, scene_.local(id))); !suitsKeys(offset, toMetres)) {
            placement.steps = stepsOf(offset, toMetres);
            placement.main = placement.steps.size();
            placement.steps.push_back(components.rest);
        } else if (!nearlyEqual(offset, {})) {
            const Trs by = Trs::of(offset);
            const Trs& rest = components.rest;
            placement.steps = {{offset * rest.translation, by.rotation * rest.rotation, by.scale.x * rest.scale}};
            placement.keyOffset = offset;
        }
        if (components.inner != Affine()) {
            std::ranges::copy(stepsOf(components.inner, toMetres), std::back_inserter(placement.steps));
        }
        return placement;
    }

    /// A node lists the indices of its children, and a skin those of its joints, so all are counted first.
    /// Returns those of the top ones.
    JsonWriter number(std::span<const NodeId> written) {
        JsonWriter tops;
        count_ = parts_.nodes.size();
        for (const NodeId id : written) {
            (parentOf(id) == none ? tops : children_[parentOf(id)]).value(count_);
            count_ += placementOf(id).steps.size();
            if (!scene_.withComponents().empty() && !scene_.isObject(id)) {
                indices_[id] = count_ - 1;
            }
        }
        return tops;
    }

    static JsonWriter helper(JsonWriter node) { return node.object("extras", JsonWriter().member(helperMark, true)); }

    void add(NodeId id) {
        const auto [steps, toMetres, main, keyOffset] = placementOf(id);
        const auto body = bodies_.find(id);
        const NodeId object = body != bodies_.end() ? body->second : (scene_.isObject(id) ? id : none);
        const MeshWriter::Entry* const mesh = object != none ? &meshes_.entryOf(scene_.meshId(object)) : nullptr;
        const bool isNameless = (scene_.flags(id) & namelessFlag) != 0 && keepsItsName(scene_, id);
        for (std::size_t step = 0; step < steps.size(); ++step) {
            const std::size_t index = parts_.nodes.size();
            JsonWriter node;
            JsonWriter extensions;
            if (step == main && !isNameless) {
                node.member("name", scene_.name(id), "");
            }
            writeTransform(node, steps[step], toMetres, scene_.isObject(id));
            if (step + 1 < steps.size()) {
                node.array("children", JsonWriter().value(index + 1));
            } else {
                writeContent(node, id, object, mesh);
            }
            if (step != main) {
                parts_.nodes.add(helper(node));
                continue;
            }
            animations_.addMotion(scene_.components(id), index, keyOffset);
            if (!task_.holders.contains(id)) {
                writeMarker(node, extensions, scene_.components(id), parts_);
            }
            if ((scene_.flags(id) & hiddenFlag) != 0) {
                constexpr const char* extension = "KHR_node_visibility";
                parts_.extensions[extension] = false;
                extensions.object(extension, JsonWriter().member("visible", false));
            }
            node.object("extensions", extensions);
            if (task_.options.properties && !task_.holders.contains(id)) {
                static const Members noMembers;
                properties_.write(node, scene_.properties(id), mesh != nullptr ? mesh->extras : noMembers);
            }
            parts_.nodes.add(node);
        }
    }

    /// For the node that is added next: its mesh, if it has one, and its children.
    void writeContent(JsonWriter& node, NodeId id, NodeId object, const MeshWriter::Entry* mesh) {
        JsonWriter children = scene_.isObject(id) ? JsonWriter() : std::move(children_[id]);
        if (mesh != nullptr) {
            const MeshData& data = scene_.geometry(object).data();
            node.member("mesh", mesh->index);
            animations_.addMorphing(scene_.components(object), parts_.nodes.size(), data.targetCount());
            if (scene_.components(object).skin && data.carriedAs("JOINTS_0") != nullptr) {
                const auto addStandIn = [&] {
                    children.value(count_);
                    return count_++;
                };
                node.member("skin", addSkin(task_, object, indices_, addStandIn, parts_));
            }
        }
        node.array("children", children);
    }

    /// The node's `extras` list the objects' names and properties, in the order of the instances.
    void addBatch(std::span<const NodeId> objects) {
        const MeshWriter::Entry& mesh = meshes_.entryOf(scene_.meshId(objects.front()));
        std::vector<glm::vec3> translations;
        std::vector<glm::vec4> rotations;
        std::vector<glm::vec3> scales;
        JsonWriter list;
        for (const NodeId id : objects) {
            const Trs trs = placementOf(id).steps.front();
            translations.emplace_back(trs.translation);
            rotations.emplace_back(quaternionOf(trs.rotation));
            scales.emplace_back(trs.scale);
            list.beginObject().member("name", scene_.name(id), "");
            if (task_.options.properties) {
                properties_.write(list, scene_.properties(id), mesh.extras);
            }
            list.endObject();
        }
        JsonWriter attributes;
        const auto add = [&]<int N>(const char* name, const std::vector<glm::vec<N, float>>& rows) {
            attributes.member(name, parts_.accessors.add(parts_.buffer.addFloats(Buffer::bytesOf(rows), N)));
        };
        add("TRANSLATION", translations);
        if (std::ranges::any_of(rotations, [](const glm::vec4& turn) { return glm::vec3(turn) != glm::vec3(0); })) {
            add("ROTATION", rotations);
        }
        if (std::ranges::any_of(scales, [](const glm::vec3& scale) { return differsFromOne(scale, true); })) {
            add("SCALE", scales);
        }
        constexpr const char* extension = "EXT_mesh_gpu_instancing";
        parts_.extensions[extension] = true;
        parts_.nodes.add(
            JsonWriter()
                .member("name", scene_.mesh(objects.front()).name, "")
                .member("mesh", mesh.index)
                .object("extensions", JsonWriter().object(extension, JsonWriter().object("attributes", attributes)))
                .object("extras", JsonWriter().member(helperMark, true).array(instancesMark, list)));
    }

    ExportTask& task_;
    const Scene& scene_;
    Parts& parts_;
    AnimationWriter& animations_;
    PropertyWriter& properties_;
    MeshWriter meshes_;
    NodeId wrapper_ = none;                     ///< the group whose children are the file's top nodes
    std::unordered_map<NodeId, NodeId> bodies_; ///< by group, the object that is one node with it
    /// Objects of one group and one mesh, which one node places through EXT_mesh_gpu_instancing. By the first.
    std::unordered_map<NodeId, std::vector<NodeId>> batches_;
    NodeSet absorbed_;
    std::unordered_map<NodeId, JsonWriter> children_;
    std::unordered_map<NodeId, std::size_t> indices_; ///< of the groups, if a skin may name any
    std::size_t count_ = 0;
};

} // namespace

JsonWriter writeNodes(ExportTask& task, Parts& parts, AnimationWriter& animations, PropertyWriter& properties) {
    return NodeWriter(task, parts, animations, properties).run();
}

} // namespace lariat::gltf_export
