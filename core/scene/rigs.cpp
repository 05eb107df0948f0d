#include "core/scene/rigs.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"

#include <set>

namespace lariat {
namespace {

std::vector<NodeId> liveJointsOf(const Scene& scene, NodeId id) {
    std::vector<NodeId> joints;
    if (const std::optional<Skin>& skin = scene.components(id).skin) {
        std::ranges::copy_if(skin->joints, std::back_inserter(joints),
                             [&](NodeId joint) { return scene.nodes().contains(joint); });
    }
    return joints;
}

} // namespace

NodeSet bonesOf(const Scene& scene, const NodeSet& nodes) {
    NodeSet bones;
    for (const NodeId id : scene.withComponents() & nodes) {
        bones.insert(liveJointsOf(scene, id));
    }
    return bones;
}

NodeSet withBones(const Scene& scene, NodeSet nodes) {
    for (const NodeId object : scene.withComponents() & nodes) {
        const std::vector<NodeId> joints = liveJointsOf(scene, object);
        if (joints.empty()) {
            continue;
        }
        const NodeId highest = std::ranges::min(joints, {}, [&](NodeId id) { return scene.position(id); });
        const bool holdsAll = std::ranges::all_of(joints, [&](NodeId id) { return isWithin(scene, id, highest); });
        const NodeId root = holdsAll ? highest : commonParent(scene, joints);
        NodeSet tree = root == none ? NodeSet() : NodeSet{root};
        for (NodeId id : joints) {
            for (; id != none && !tree.contains(id); id = scene.parent(id)) {
                tree.insert(id);
            }
        }
        nodes |= tree;
    }
    return nodes;
}

NodeSet deformingAmong(const Scene& scene, const NodeSet& nodes) {
    NodeSet deforming;
    for (const NodeId id : nodes& scene.objects()) {
        if (scene.geometry(id).data().deforms()) {
            deforming.insert(id);
        }
    }
    return deforming;
}

bool isRigged(const Scene& scene, NodeId id) {
    const Components& components = scene.components(id);
    return components.isBone || components.moves() || (scene.isObject(id) && scene.geometry(id).data().deforms());
}

Affine offsetOfPath(const Components& components, const Affine& local) {
    const Affine asRead = components.rest.matrix() * components.inner;
    const std::optional<Affine> back = asRead.inverse();
    // What grows from nothing has no scale at rest, and so shows only where it has been moved to.
    if (!back || Affine{asRead.linear - local.linear}.largestScale() <= 1e-9 * asRead.largestScale()) {
        return Affine::translate(local.translation - asRead.translation);
    }
    return local * *back;
}

Scene frozen(const Scene& scene) {
    const IdSet deforming = meshesOf(scene, deformingAmong(scene, scene.nodes()));
    if (deforming.empty() && scene.withComponents().empty()) {
        return scene;
    }
    SceneData data = scene.data();
    data.components = {};
    data.components.resize(data.size());
    for (const MeshId id : deforming) {
        MeshData mesh = data.meshes[id].geometry->data();
        mesh.carried.clear();
        data.meshes[id].geometry = makeGeometry(std::move(mesh));
    }
    return Scene(std::move(data));
}

QStringList describeComponents(const Scene& scene, const NodeSet& nodes) {
    std::set<std::pair<std::string_view, std::uint32_t>> clips;
    std::set<std::string_view> variants;
    std::set<const OtherScene*> scenes;
    std::size_t skinned = 0;
    std::size_t morphed = 0;
    std::size_t lights = 0;
    std::size_t cameras = 0;
    std::size_t empties = 0;
    for (const NodeId id : nodes) {
        const Components& components = scene.components(id);
        for (const Channel& channel : components.channels) {
            clips.emplace(channel.clip->name, channel.clip->namesakes);
        }
        skinned += components.skin ? 1 : 0;
        lights += components.light ? 1 : 0;
        cameras += components.camera ? 1 : 0;
        empties += components.isEmpty ? 1 : 0;
        if (scene.isObject(id)) {
            morphed += scene.geometry(id).data().targetCount() > 0 ? 1 : 0;
        }
    }
    std::set<std::string_view> attributes;
    for (const MeshId id : meshesOf(scene, nodes)) {
        const Mesh& mesh = scene.data().meshes[id];
        for (const MaterialId material : mesh.materials) {
            for (const MaterialVariant& variant : scene.material(material).variants) {
                variants.insert(variant.name);
            }
        }
        for (const AssetPtr& asset : mesh.assets) {
            for (const OtherScene& other : asset->otherScenes) {
                scenes.insert(&other);
            }
        }
        for (const CarriedAttribute& attribute : mesh.geometry->data().carried) {
            const std::string& name = attribute.layout.name;
            if (name.starts_with('_') || name.starts_with("COLOR_") || name.starts_with("TEXCOORD_")) {
                attributes.insert(name);
            }
        }
    }

    QStringList all;
    const auto count = [&](std::size_t number, const QString& one, const QString& several) {
        if (number > 0) {
            all << (number == 1 ? one : several.arg(formatCount(number)));
        }
    };
    count(clips.size(), Text::tr("1 animation"), Text::tr("%1 animations"));
    count(skinned, Text::tr("the skin of 1 object"), Text::tr("the skins of %1 objects"));
    count(morphed, Text::tr("the morph targets of 1 object"), Text::tr("the morph targets of %1 objects"));
    count(lights, Text::tr("1 light"), Text::tr("%1 lights"));
    count(cameras, Text::tr("1 camera"), Text::tr("%1 cameras"));
    count(empties, Text::tr("1 empty"), Text::tr("%1 empties"));
    count(variants.size(), Text::tr("1 variant of the materials"), Text::tr("%1 variants of the materials"));
    count(attributes.size(), Text::tr("1 further vertex attribute"), Text::tr("%1 further vertex attributes"));
    count(scenes.size(), Text::tr("1 further scene"), Text::tr("%1 further scenes"));
    return all;
}

} // namespace lariat
