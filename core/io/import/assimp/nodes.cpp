#include "core/io/import/assimp/conversion.h"

#include "core/base/parallel.h"

#include <ranges>
#include <set>

namespace lariat::assimp {
namespace {

/// Past this, a float's steps are more than a two-hundredth of a unit.
constexpr double farPlacement = 1e5;

/// Walks Assimp's tree, and then makes the meshes, since a skin needs the place of each bone.
class Walk {
public:
    Walk(const aiScene& from, const Facts& facts, const Source& source, SceneBuilder& to)
        : from_(from), facts_(facts), source_(source), to_(to), materials_(from, facts, source, to),
          conventions_{.isGltf = isGltf(from), .trustNormals = source.extension != "stl"} {
        for (const aiCamera* camera : arrayOf(from.mCameras, from.mNumCameras)) {
            holders_.insert(textOf(camera->mName));
        }
        for (const aiLight* light : arrayOf(from.mLights, from.mNumLights)) {
            holders_.insert(textOf(light->mName));
        }
    }

    void run(const Affine& root) {
        const bool skinned = std::ranges::any_of(arrayOf(from_.mMeshes, from_.mNumMeshes), &aiMesh::HasBones);
        for (std::vector<std::pair<const aiNode*, NodeId>> stack{{from_.mRootNode, none}}; !stack.empty();) {
            const auto [node, parent] = stack.back();
            stack.pop_back();
            const NodeId id = addNode(*node, parent, parent == none ? root : affineOf(node->mTransformation));
            if (skinned) {
                bones_.try_emplace(textOf(node->mName), id);
            }
            for (const aiNode* child : std::views::reverse(arrayOf(node->mChildren, node->mNumChildren))) {
                if (child != nullptr) {
                    stack.emplace_back(child, id);
                }
            }
        }
        addMeshes();
        warn();
    }

private:
    /// A node that holds a mesh.
    struct Use {
        NodeId node;
        std::size_t recipe;
        std::map<MaterialId, MaterialId> ownMaterials;
    };

    NodeId addNode(const aiNode& node, NodeId parent, const Affine& local) {
        const std::string_view name = textOf(node.mName);
        const bool invented = parent == none ? !conventions_.isGltf || name == "ROOT"
                                             : name.find("$AssimpFbx$") != std::string_view::npos;
        Draft draft{{invented ? "" : authoredName(name, source_), parent, local},
                    invented,
                    node.mNumMeshes > 0 || holders_.contains(name)};
        const auto known = facts_.nodes.find(&node);
        const NodeFacts* facts = known == facts_.nodes.end() ? nullptr : &known->second;
        if (facts != nullptr) {
            draft.node = {
                facts->name.value_or(draft.node.name), parent, facts->local, none, facts->flags, facts->properties};
        } else if (maxComponent(magnitudes(local.translation)) > farPlacement) {
            ++farPlacements_;
        }
        const NodeId id = to_.addNode(draft);
        NodeId holder = id;
        if (facts != nullptr && facts->geometric != Affine() && node.mNumMeshes > 0) {
            const bool alone = node.mNumChildren == 0; // then it becomes one with its parent
            holder = to_.addNode({{alone ? "" : draft.node.name, id, facts->geometric}, alone, true});
        }
        useMeshes(node, holder, facts);
        return id;
    }

    /// Nodes with the same list of Assimp's meshes share one mesh, unless it is skinned.
    void useMeshes(const aiNode& node, NodeId id, const NodeFacts* facts) {
        const auto indices = arrayOf(node.mMeshes, node.mNumMeshes);
        if (indices.empty() || std::ranges::max(indices) >= from_.mNumMeshes) {
            return;
        }
        Use use{id, recipes_.size(), {}};
        const bool skinned = std::ranges::any_of(indices, [&](unsigned i) { return from_.mMeshes[i]->HasBones(); });
        if (!skinned) {
            use.recipe = byPieces_.try_emplace({indices.begin(), indices.end()}, use.recipe).first->second;
        }
        if (use.recipe == recipes_.size()) {
            recipes_.push_back(recipeOf(indices));
        }
        if (skinned) {
            recipes_.back().beforeSkin = facts != nullptr ? facts->geometric : Affine();
            recipes_.back().pose = [this, inverse = to_.world(id).inverse()](std::string_view name) {
                const auto bone = bones_.find(name);
                return inverse && bone != bones_.end() ? std::optional(*inverse * to_.world(bone->second))
                                                       : std::nullopt;
            };
        }
        for (const auto& [mesh, material] : recipes_[use.recipe].pieces) {
            if (facts != nullptr && facts->materials.contains(mesh->mMaterialIndex)) {
                use.ownMaterials[material] = materials_.idOf(*facts->materials.at(mesh->mMaterialIndex), *mesh);
            }
        }
        uses_.push_back(std::move(use));
    }

    MeshRecipe recipeOf(std::span<const unsigned> indices) {
        MeshRecipe recipe;
        for (const unsigned index : indices) {
            const aiMesh& mesh = *from_.mMeshes[index];
            recipe.pieces.push_back({&mesh, materials_.idOf(mesh)});
        }
        std::string_view name = textOf(recipe.pieces[0].mesh->mName);
        if (conventions_.isGltf && indices.size() > 1 && name.ends_with("-0")) {
            name.remove_suffix(2);
        }
        recipe.name = authoredName(name, source_);
        return recipe;
    }

    void addMeshes() {
        std::vector<BuiltMesh> built(recipes_.size());
        parallelFor(built.size(), 1 + built.size() / 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                built[i] = convertMesh(recipes_[i], conventions_);
            }
        });
        std::vector<MeshId> ids(built.size());
        std::ranges::transform(built, ids.begin(), [&](BuiltMesh& mesh) { return to_.addMesh(std::move(mesh)); });
        std::map<std::pair<MeshId, std::vector<MaterialId>>, MeshId> variants;
        for (const Use& use : uses_) {
            MeshId mesh = ids[use.recipe];
            if (mesh != none && !use.ownMaterials.empty()) {
                std::vector<MaterialId> worn = to_.mesh(mesh).materials;
                for (MaterialId& material : worn) {
                    material = use.ownMaterials.contains(material) ? use.ownMaterials.at(material) : material;
                }
                const auto [entry, fresh] = variants.try_emplace({mesh, worn});
                mesh = entry->second = fresh ? to_.addVariant(mesh, worn) : entry->second;
            }
            to_.setMesh(use.node, mesh);
        }
    }

    void warn() {
        source_.warnings.addCount(Text::tr("Parts placed too far from the origin for Assimp's floats to keep their "
                                           "exact place: %1. Export the model again, nearer to its origin."),
                                  farPlacements_);
        Warnings::Dropped dropped{
            .animations = from_.mNumAnimations, .lights = from_.mNumLights, .cameras = from_.mNumCameras};
        for (const MeshRecipe& recipe : recipes_) {
            dropped.skins += recipe.pose ? 1 : 0;
            dropped.morphs += recipe.pieces[0].mesh->mNumAnimMeshes;
            if (uvSetOf(*recipe.pieces[0].mesh, 2) != nullptr) {
                source_.warnings.addSpareUvSets();
            }
        }
        source_.warnings.addDropped(dropped);
    }

    const aiScene& from_;
    const Facts& facts_;
    const Source& source_;
    SceneBuilder& to_;
    Materials materials_;
    Conventions conventions_;
    std::vector<MeshRecipe> recipes_;
    std::map<std::vector<unsigned>, std::size_t> byPieces_;
    std::vector<Use> uses_;
    std::unordered_map<std::string_view, NodeId> bones_;
    std::set<std::string_view> holders_; ///< the nodes of cameras and lights
    std::size_t farPlacements_ = 0;
};

} // namespace

void addNodes(const aiScene& from, const Affine& root, const Facts& facts, const Source& source, SceneBuilder& to) {
    Walk(from, facts, source, to).run(root);
}

} // namespace lariat::assimp
