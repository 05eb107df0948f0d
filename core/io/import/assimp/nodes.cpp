#include "core/io/import/assimp/conversion.h"

#include "core/base/parallel.h"

#include <ranges>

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
        for (const aiMesh* mesh : arrayOf(from.mMeshes, from.mNumMeshes)) {
            for (const aiBone* bone : arrayOf(mesh->mBones, mesh->mNumBones)) {
                if (bone != nullptr) {
                    bones_.try_emplace(textOf(bone->mName), none);
                }
            }
        }
    }

    void run(const Affine& root) {
        to_.noteRoles(conventions_.isGltf ? roleFlags : bodyFlag | wrapperFlag);
        for (std::vector<std::pair<const aiNode*, NodeId>> stack{{from_.mRootNode, none}}; !stack.empty();) {
            const auto [node, parent] = stack.back();
            stack.pop_back();
            const NodeId id = addNode(*node, parent, parent == none ? root : affineOf(node->mTransformation));
            for (const aiNode* child : std::views::reverse(arrayOf(node->mChildren, node->mNumChildren))) {
                if (child != nullptr) {
                    stack.emplace_back(child, id);
                }
            }
        }
        addMeshes();
        source_.warnings.addCount(Text::tr("Parts placed too far from the origin for Assimp's floats to keep their "
                                           "exact place: %1. Export the model again, nearer to its origin."),
                                  farPlacements_);
    }

private:
    /// A node that holds a mesh.
    struct Use {
        NodeId node;
        std::size_t recipe;
        std::map<MaterialId, MaterialId> ownMaterials;
        bool skinned = false;
        Affine beforeSkin{}; ///< FBX's geometric transform, which Assimp leaves out of a bone's offset
    };

    NodeId addNode(const aiNode& node, NodeId parent, const Affine& local) {
        const std::string_view name = textOf(node.mName);
        const bool invented = parent == none ? !conventions_.isGltf || name == "ROOT"
                                             : name.find("$AssimpFbx$") != std::string_view::npos;
        Draft draft{{invented ? "" : authoredName(name, source_), parent, local}, invented, node.mNumMeshes > 0};
        const auto known = facts_.nodes.find(&node);
        const NodeFacts* facts = known == facts_.nodes.end() ? nullptr : &known->second;
        if (facts != nullptr) {
            draft.node = {
                facts->name.value_or(draft.node.name), parent, facts->local, none, facts->flags, facts->properties};
        } else if (maxComponent(magnitudes(local.translation)) > farPlacement) {
            ++farPlacements_;
        }
        const NodeId id = addWithComponents(node, draft);
        NodeId holder = id;
        if (facts != nullptr && facts->geometric != Affine() && node.mNumMeshes > 0) {
            const bool alone = node.mNumChildren == 0; // then it becomes one with its parent
            holder = to_.addNode({{alone ? "" : draft.node.name, id, facts->geometric}, alone, true});
            const auto [ofNode, ofMesh] = splitOffMesh(makeComponents(to_.components(id)));
            to_.setComponents(id, ofNode ? *ofNode : Components());
            to_.setComponents(holder, ofMesh ? *ofMesh : Components());
        }
        useMeshes(node, holder, facts);
        return id;
    }

    /// Assimp ties all these to a node by its name, so they go to the first that has it.
    NodeId addWithComponents(const aiNode& node, Draft draft) {
        const std::string_view name = textOf(node.mName);
        const auto bone = bones_.find(name);
        Components components{.isBone = bone != bones_.end() && bone->second == none};
        if (auto channels = channels_.extract(name)) {
            components.channels = std::move(channels.mapped());
            components.rest = draft.node.local.inRange() ? Trs::of(draft.node.local) : Trs();
        }
        std::vector<PlacedMarker> markers;
        while (auto marker = markers_.extract(name)) {
            markers.push_back(std::move(marker.mapped()));
        }
        const bool holdsNothing = node.mNumMeshes == 0 && node.mNumChildren == 0 && !components.isBone;
        // A marker that is turned within its node needs one of its own, unless nothing else goes by that.
        if (markers.size() == 1 && (nearlyEqual(markers[0].place, {}) || (holdsNothing && !components.moves()))) {
            draft.node.local = draft.node.local * markers[0].place;
            components.light = markers[0].components.light;
            components.camera = markers[0].components.camera;
            markers.clear();
        }
        components.isEmpty = holdsNothing && markers.empty() && !components.isMarker() && !draft.helper && hasEmpties_;
        draft.node.components = makeComponents(components);
        const NodeId id = to_.addNode(draft);
        if (components.isBone) {
            bone->second = id;
        }
        for (const auto& [marker, place] : markers) {
            Draft own{.node = {draft.node.name, id, place}};
            own.node.components = makeComponents(marker);
            to_.addNode(own);
        }
        return id;
    }

    /// Gives the recipe of a skinned object one skin for the bones of all its pieces.
    void bind(MeshRecipe& recipe, const Use& use) {
        const std::optional<Affine> intoObject = to_.world(use.node).inverse();
        Skin skin;
        SkinBinding binding;
        std::map<std::string_view, std::uint32_t> byName;
        bool anyUnweighted = false;
        for (const MeshRecipe::Piece& piece : recipe.pieces) {
            std::vector<bool> weighted(piece.mesh->mNumVertices);
            for (const aiBone* bone : arrayOf(piece.mesh->mBones, piece.mesh->mNumBones)) {
                if (bone == nullptr) {
                    continue;
                }
                const auto [entry, isNew] = byName.try_emplace(textOf(bone->mName), skin.joints.size());
                if (const NodeId joint = bones_.at(entry->first); isNew) {
                    addJoint(skin, binding, joint, affineOf(bone->mOffsetMatrix) * use.beforeSkin,
                             intoObject && joint != none ? std::optional(*intoObject * to_.world(joint))
                                                         : std::nullopt);
                }
                recipe.joints[bone] = entry->second;
                for (const aiVertexWeight& share : arrayOf(bone->mWeights, bone->mNumWeights)) {
                    if (share.mVertexId < weighted.size() && share.mWeight > 0 && std::isfinite(share.mWeight)) {
                        weighted[share.mVertexId] = true;
                    }
                }
            }
            anyUnweighted = anyUnweighted || std::find(weighted.begin(), weighted.end(), false) != weighted.end();
        }
        if (anyUnweighted || skin.joints.empty()) {
            recipe.joints[nullptr] = static_cast<std::uint32_t>(skin.joints.size());
            addJoint(skin, binding, none, {}, {});
        }
        skin.binding = std::make_shared<const SkinBinding>(std::move(binding));
        Components components = to_.components(use.node);
        recipe.skin = components.skin = std::move(skin);
        to_.setComponents(use.node, std::move(components));
    }

    /// Nodes with the same list of Assimp's meshes share one mesh, unless it is skinned.
    void useMeshes(const aiNode& node, NodeId id, const NodeFacts* facts) {
        const auto indices = arrayOf(node.mMeshes, node.mNumMeshes);
        if (indices.empty() || std::ranges::max(indices) >= from_.mNumMeshes) {
            return;
        }
        Use use{id, recipes_.size(), {}};
        use.skinned = std::ranges::any_of(indices, [&](unsigned i) { return from_.mMeshes[i]->HasBones(); });
        use.beforeSkin = facts != nullptr ? facts->geometric : Affine();
        if (!use.skinned) {
            use.recipe = byPieces_.try_emplace({indices.begin(), indices.end()}, use.recipe).first->second;
        }
        if (use.recipe == recipes_.size()) {
            recipes_.push_back(recipeOf(indices));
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
        for (const Use& use : uses_) {
            if (use.skinned) {
                bind(recipes_[use.recipe], use);
            }
        }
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

    const aiScene& from_;
    const Facts& facts_;
    const Source& source_;
    SceneBuilder& to_;
    Materials materials_;
    Conventions conventions_;
    std::vector<MeshRecipe> recipes_;
    std::map<std::vector<unsigned>, std::size_t> byPieces_;
    std::vector<Use> uses_;
    std::unordered_map<std::string_view, NodeId> bones_; ///< `none` until it is met
    std::unordered_map<std::string_view, std::vector<Channel>> channels_ = channelsOf(from_, source_);
    std::unordered_multimap<std::string_view, PlacedMarker> markers_ = markersOf(from_, to_.unit(), source_);
    /// Other readers make up nodes that hold nothing.
    bool hasEmpties_ = conventions_.isGltf || source_.extension == "fbx" || source_.extension == "dae";
    std::size_t farPlacements_ = 0;
};

} // namespace

void addNodes(const aiScene& from, const Affine& root, const Facts& facts, const Source& source, SceneBuilder& to) {
    Walk(from, facts, source, to).run(root);
}

} // namespace lariat::assimp
