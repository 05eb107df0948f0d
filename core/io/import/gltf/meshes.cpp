#include "core/io/import/gltf/meshes.h"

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

} // namespace lariat::gltf
