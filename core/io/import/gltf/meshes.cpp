#include "core/io/import/gltf/nodes.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/io/import/gltf/accessor.h"
#include "core/io/import/gltf/materials.h"
#include "core/mesh/vertices.h"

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

/// Binds `object` to the joints of a skin. glTF places its vertices in the world, whatever the object's own transform,
/// so the poses undo that.
Skin skinOf(File& file, const Json& json, NodeId object, std::span<const NodeId> placed, const SceneBuilder& scene) {
    const std::optional<Affine> intoObject = scene.world(object).inverse();
    std::vector<glm::mat4> binds;
    if (json["inverseBindMatrices"]) {
        binds = Accessor(file, json["inverseBindMatrices"]).readAll<glm::mat4>();
    }
    SkinBinding binding{std::string(json["name"].text())};
    keepExtras(json, "skin", binding.extras);
    Skin skin{.binding = {}, .skeleton = json["skeleton"] ? placed[file.nodes.place(json["skeleton"])] : none};
    for (const Json& reference : json["joints"].items()) {
        const NodeId joint = placed[file.nodes.place(reference)];
        const glm::mat4 bind = skin.joints.size() < binds.size() ? binds[skin.joints.size()] : glm::mat4(1);
        addJoint(skin, binding, joint, {Mat3(bind), Vec3(bind[3])},
                 intoObject && joint != none ? std::optional(*intoObject * scene.world(joint)) : std::nullopt);
    }
    skin.binding = std::make_shared<const SkinBinding>(std::move(binding));
    return skin;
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
            Components components = scene.components(use.object);
            components.skin = skinOf(file, file.skins[node["skin"]], use.object, placed, scene);
            pose.joints = components.skin->binding->poses;
            if (!pose.joints.empty()) {
                scene.setComponents(use.object, std::move(components));
            }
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
        if (asset) {
            mesh.mesh.assets = {asset};
        }
        ids.push_back(scene.addMesh(std::move(mesh)));
    }
    for (std::size_t i = 0; i < uses.size(); ++i) {
        scene.setMesh(uses[i].object, ids[recipeOfUse[i]]);
    }
}

} // namespace lariat::gltf
