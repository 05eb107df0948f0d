#include "core/io/import/convert/convert.h"

#include "core/io/import/builder/tidy.h"
#include "core/io/import/convert/frame.h"
#include "core/io/import/convert/meshes.h"
#include "core/io/import/convert/values.h"
#include "core/io/import/limits.h"

#include <ranges>
#include <set>

namespace lariat::convert {
namespace {

/// Walks Assimp's tree, and notes the nodes and the meshes to make.
class Converter {
public:
    Converter(const aiScene& from, const Mended& mended, const Source& source, const ImportOptions& options)
        : from_(from), mended_(mended), source_(source), options_(options), groups_(mended.groups.size(), none),
          byFirstPiece_(from.mNumMeshes) {
        for (const aiCamera* camera : arrayOf(from.mCameras, from.mNumCameras)) {
            holders_.insert(viewOf(camera->mName));
        }
        for (const aiLight* light : arrayOf(from.mLights, from.mNumLights)) {
            holders_.insert(viewOf(light->mName));
        }
    }

    SceneData convert() {
        const std::size_t expected = countNodes() + groups_.size();
        drafts_.reserve(expected);
        worlds_.reserve(expected);
        recipes_.reserve(from_.mNumMeshes);
        walk();
        if (recipes_.empty()) {
            throw noGeometry();
        }
        SceneData scene;
        convertMeshes(recipes_, from_, mended_, source_, scene);
        addTidied(std::move(drafts_), std::vector(recipes_.size(), Vec3(0.0)), source_.stem.toStdString(), scene);
        warn();
        return scene;
    }

private:
    struct Visit {
        const aiNode* node;
        NodeId parent;
        std::size_t depth;
    };

    [[nodiscard]] std::size_t countNodes() const {
        std::vector<const aiNode*> nodes{from_.mRootNode};
        for (std::size_t next = 0; next < nodes.size(); ++next) {
            limits::requireNodes(nodes.size());
            std::ranges::remove_copy(arrayOf(nodes[next]->mChildren, nodes[next]->mNumChildren),
                                     std::back_inserter(nodes), nullptr);
        }
        return nodes.size();
    }

    void walk() {
        const bool skinned = std::ranges::any_of(arrayOf(from_.mMeshes, from_.mNumMeshes), &aiMesh::HasBones);
        for (std::vector<Visit> stack{{from_.mRootNode, none, 0}}; !stack.empty();) {
            const Visit visit = stack.back();
            stack.pop_back();
            limits::requireDepth(visit.depth);
            const NodeId id = addNode(*visit.node, visit.parent);
            if (skinned) {
                bones_.try_emplace(viewOf(visit.node->mName), id);
            }
            for (aiNode* child : std::views::reverse(arrayOf(visit.node->mChildren, visit.node->mNumChildren))) {
                if (child != nullptr) {
                    stack.push_back({child, id, visit.depth + 1});
                }
            }
        }
    }

    [[nodiscard]] NodeNote noteOn(const aiNode& node) const {
        const std::string_view name = viewOf(node.mName);
        if (const NodeNote* note = mended_.findNode(name)) {
            return *note;
        }
        if (mended_.format == Format::Ifc) {
            return describeIfcNode(name);
        }
        const bool invented = &node == from_.mRootNode ? mended_.format != Format::Gltf || name == "ROOT"
                                                       : name.find("$AssimpFbx$") != std::string_view::npos;
        return {.name = invented ? "" : authoredName(name), .helper = invented, .placeholder = holders_.contains(name)};
    }

    NodeId addNode(const aiNode& node, NodeId parent) {
        const NodeNote note = noteOn(node);
        if (note.group != none) {
            if (groups_[note.group] == none) {
                groups_[note.group] = add({{.name = mended_.groups[note.group], .parent = parent}, false, true});
            }
            parent = groups_[note.group];
        }
        Affine local = note.local.value_or(affineOf(node.mTransformation));
        if (parent == none) {
            local = rootTransform(from_, local, mended_, options_);
        }
        const NodeId id = add({{note.name, parent, local, none, note.flags, note.properties},
                               note.helper,
                               note.placeholder || node.mNumMeshes > 0});
        const MeshId mesh = meshOf(node, id);
        if (note.instances.empty()) {
            drafts_[id].node.mesh = mesh;
        }
        for (const Affine& instance : note.instances) {
            add({{note.name, id, instance, mesh}, false, true});
        }
        return id;
    }

    NodeId add(Draft draft) {
        limits::requireNodes(drafts_.size() + 1);
        if (!draft.node.local.inRange()) {
            draft.node.local = {};
            ++badTransforms_;
        }
        const Affine world =
            draft.node.parent == none ? draft.node.local : worlds_[draft.node.parent] * draft.node.local;
        if (!world.inRange()) {
            throw Error(Text::tr("Its transforms add up to coordinates past the limit of %1.").arg(largestCoordinate));
        }
        worlds_.push_back(world);
        drafts_.push_back(std::move(draft));
        return static_cast<NodeId>(drafts_.size() - 1);
    }

    /// Nodes with the same list of Assimp's meshes share one mesh, unless it is skinned.
    MeshId meshOf(const aiNode& node, NodeId id) {
        const auto indices = arrayOf(node.mMeshes, node.mNumMeshes);
        if (indices.empty() || std::ranges::max(indices) >= from_.mNumMeshes) {
            return none;
        }
        for (const auto& [known, mesh] : byFirstPiece_[indices[0]]) {
            if (std::ranges::equal(known, indices)) {
                return mesh;
            }
        }
        MeshRecipe recipe{meshName(*from_.mMeshes[indices[0]], indices.size()), {}, {}};
        for (const unsigned index : indices) {
            if (hasPrimitives(*from_.mMeshes[index])) {
                recipe.pieces.push_back(from_.mMeshes[index]);
            }
        }
        const MeshId mesh = recipe.pieces.empty() ? none : static_cast<MeshId>(recipes_.size());
        if (std::ranges::any_of(recipe.pieces, &aiMesh::HasBones)) {
            recipe.pose = [this, inverse = worlds_[id].inverse()](std::string_view name) {
                const auto bone = bones_.find(name);
                return inverse && bone != bones_.end() ? std::optional(*inverse * worlds_[bone->second]) : std::nullopt;
            };
        } else {
            byFirstPiece_[indices[0]].emplace_back(indices, mesh);
        }
        if (mesh != none) {
            recipes_.push_back(std::move(recipe));
        }
        return mesh;
    }

    [[nodiscard]] std::string meshName(const aiMesh& first, std::size_t pieces) const {
        std::string_view name = viewOf(first.mName);
        if (mended_.format == Format::Obj || mended_.format == Format::Stl || mended_.format == Format::ThreeMf) {
            return {}; // a token or a number
        }
        if (mended_.format == Format::Gltf && pieces > 1 && name.ends_with("-0")) {
            name.remove_suffix(2);
        }
        return authoredName(name);
    }

    void warn() {
        source_.warnings.addCount(
            Text::tr("Transforms with a value that is not a number, or is too large, were reset: %1."), badTransforms_);
        Warnings::Dropped dropped{
            .animations = from_.mNumAnimations, .lights = from_.mNumLights, .cameras = from_.mNumCameras};
        for (const MeshRecipe& recipe : recipes_) {
            dropped.skins += recipe.pose ? 1 : 0;
            dropped.morphs += recipe.pieces[0]->mNumAnimMeshes;
            if (recipe.pieces[0]->HasTextureCoords(2)) {
                source_.warnings.addSpareUvSets();
            }
        }
        source_.warnings.addDropped(dropped);
    }

    const aiScene& from_;
    const Mended& mended_;
    const Source& source_;
    const ImportOptions& options_;
    std::vector<Draft> drafts_;
    std::vector<Affine> worlds_;
    std::vector<NodeId> groups_;
    std::vector<MeshRecipe> recipes_;
    std::vector<std::vector<std::pair<std::span<const unsigned>, MeshId>>> byFirstPiece_;
    std::unordered_map<std::string_view, NodeId> bones_;
    std::set<std::string_view> holders_; ///< the nodes of cameras and lights
    std::size_t badTransforms_ = 0;
};

} // namespace

SceneData convertScene(const aiScene& from, const Mended& mended, const Source& source, const ImportOptions& options) {
    return Converter(from, mended, source, options).convert();
}

} // namespace lariat::convert
