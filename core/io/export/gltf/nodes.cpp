#include "core/io/export/gltf/nodes.h"

#include "core/geometry/decompose.h"

#include <glm/gtc/quaternion.hpp>

namespace lariat::gltf_export {
namespace {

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
    if (const Vec3 rounded = glm::vec3(translation); glm::distance(rounded, translation) * toMetres > allowedRounding) {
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

/// An object's rotation and scale act only on floats, so floats do for them. A group's may act on far translations.
void writeTransform(JsonWriter& out, const Trs& trs, double toMetres, bool ofObject) {
    const auto write = [&]<int N>(const char* key, const glm::vec<N, double>& numbers) {
        ofObject ? out.member(key, glm::vec<N, float>(numbers)) : out.member(key, numbers);
    };
    writeTranslation(out, trs.translation, toMetres);
    const auto turn = glm::normalize(glm::quat_cast(trs.rotation));
    if (glm::length(Vec3(turn.x, turn.y, turn.z)) > 1e-14) {
        write("rotation", glm::dvec4(turn.x, turn.y, turn.z, turn.w));
    }
    if (maxComponent(glm::abs(trs.scale - 1.0)) > (ofObject ? 3e-7 : 1e-14)) {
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

} // namespace

JsonWriter writeNodes(ExportTask& task, ObjectList& nodes, MeshWriter& meshes, PropertyWriter& properties) {
    const Scene& scene = task.scene;
    // A node comes before its children and lists their indices, so all steps are counted first.
    JsonWriter tops;
    std::unordered_map<NodeId, JsonWriter> children;
    std::size_t count = 0;
    for (const NodeId id : task.nodes) {
        (scene.parent(id) == none ? tops : children[scene.parent(id)]).value(count);
        count += placementOf(task, id).steps.size();
    }

    const Members noMembers;
    for (const NodeId id : task.nodes) {
        task.progress.report(nodes.size(), count + 1);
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
        if (task.withProperties) {
            properties.write(node, scene.properties(id), mesh != nullptr ? mesh->extras : noMembers);
        }
        nodes.add(node);
    }
    return tops;
}

} // namespace lariat::gltf_export
