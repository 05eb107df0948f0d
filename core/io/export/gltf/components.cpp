#include "core/io/export/gltf/components.h"

#include "core/io/export/gltf/extras.h"
#include "core/scene/hierarchy.h"

namespace lariat::gltf_export {
namespace {

JsonWriter jsonOf(const Light& light) {
    JsonWriter json;
    json.member("name", light.name, "")
        .member("type", lightKinds.at(light.kind))
        .member("color", light.colour, Vec3(1.0))
        .member("intensity", light.intensity, 1);
    if (light.kind != Light::Directional && light.range > 0) {
        json.member("range", light.range);
    }
    if (light.kind == Light::Spot) {
        JsonWriter spot;
        spot.member("innerConeAngle", light.innerCone).member("outerConeAngle", light.outerCone);
        writeExtras(spot, light.extras, "spot");
        json.object("spot", spot);
    }
    writeExtras(json, light.extras, "light");
    return json;
}

JsonWriter jsonOf(const SceneCamera& camera) {
    JsonWriter projection;
    if (camera.orthographic) {
        const double farDepth = camera.farDepth > 0 ? camera.farDepth : camera.nearDepth + 1000; // it must have one
        projection.member("xmag", camera.halfSize.x).member("ymag", camera.halfSize.y).member("zfar", farDepth);
    } else {
        projection.member("yfov", camera.fov)
            .member("aspectRatio", camera.aspect, 0)
            .member("zfar", camera.farDepth, 0);
    }
    writeExtras(projection.member("znear", camera.nearDepth), camera.extras, "projection");
    const char* const type = camera.orthographic ? "orthographic" : "perspective";
    JsonWriter json;
    writeExtras(json.member("name", camera.name, "").member("type", type).object(type, projection), camera.extras,
                "camera");
    return json;
}

/// The matrix with which `joint` gives the pose. It stays the file's own while they stand to each other as they did.
Affine inverseBindFor(const Affine& joint, const Affine& object, const Affine& pose, const Affine& asRead) {
    const std::optional<Affine> intoJoint = joint.inverse();
    if (!intoJoint || !object.inverse()) {
        return asRead;
    }
    const Affine wanted = *intoJoint * object * pose;
    return nearlyEqual(wanted, asRead) || !wanted.inRange() ? asRead : wanted;
}

} // namespace

void writeMarker(JsonWriter& node, JsonWriter& extensions, const Components& components, Parts& parts) {
    if (components.camera) {
        node.member("camera", parts.cameras.addOnce(jsonOf(*components.camera)));
    }
    if (components.light) {
        parts.extensions[lightsExtension] = false;
        extensions.object(lightsExtension,
                          JsonWriter().member("light", parts.lights.addOnce(jsonOf(*components.light))));
    }
}

std::size_t addSkin(const ExportTask& task, NodeId object, const std::unordered_map<NodeId, std::size_t>& indices,
                    const std::function<std::size_t()>& addStandIn, Parts& parts) {
    const Scene& scene = task.scene;
    const Skin& skin = *scene.components(object).skin;
    const SkinBinding& binding = *skin.binding;
    JsonWriter joints;
    std::vector<glm::mat4> matrices;
    bool skeletonHoldsAll = indices.contains(skin.skeleton);
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const NodeId joint = skin.joints[i];
        const bool isThere = indices.contains(joint);
        joints.value(isThere ? indices.at(joint) : addStandIn());
        const Affine matrix =
            isThere ? inverseBindFor(scene.world(joint), scene.world(object), binding.poses[i], binding.inverseBinds[i])
                    : binding.poses[i];
        matrices.emplace_back(glm::mat3(matrix.linear));
        matrices.back()[3] = glm::vec4(matrix.translation, 1);
        skeletonHoldsAll = skeletonHoldsAll && isThere && isWithin(scene, joint, skin.skeleton);
    }
    JsonWriter json;
    json.member("name", binding.name, "")
        .array("joints", joints)
        .member("inverseBindMatrices", parts.accessors.addOnce(parts.buffer.addFloats(Buffer::bytesOf(matrices), 16)));
    if (skeletonHoldsAll) {
        json.member("skeleton", indices.at(skin.skeleton));
    }
    writeExtras(json, binding.extras, "skin");
    return parts.skins.addOnce(json);
}

} // namespace lariat::gltf_export
