#include "core/io/import/assimp/conversion.h"

#include "core/mesh/posing.h"
#include "core/mesh/vertices.h"

#include <numeric>

namespace lariat::assimp {
namespace {

template <class Value, class Make>
void carry(MeshData& mesh, CarriedAttribute::Layout layout, const Value* values, const Make& make) {
    if (values != nullptr) {
        CarriedAttribute& attribute = mesh.carried.emplace_back(CarriedAttribute{std::move(layout)});
        for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
            attribute.values.push_back(make(values[v], v));
        }
    }
}

glm::vec4 widened(const aiVector3D& value, std::size_t /*vertex*/) {
    return {vectorOf(value), 0};
}

void carryTargets(MeshData& mesh, const aiMesh& from, const Conventions& conventions) {
    int number = 0;
    for (const aiAnimMesh* target : arrayOf(from.mAnimMeshes, from.mNumAnimMeshes)) {
        const bool fits = target != nullptr && target->HasPositions() && target->mNumVertices == mesh.positions.size();
        // Other readers give each target its full weight, in use or not.
        const float weight = fits && conventions.isGltf && std::isfinite(target->mWeight) ? target->mWeight : 0;
        const auto since = [](const aiVector3D* base) {
            return [base](const aiVector3D& value, std::size_t v) { return widened(value - base[v], v); };
        };
        carry(mesh, {.target = number, .name = "POSITION", .columns = 3, .weight = weight},
              fits ? target->mVertices : from.mVertices, since(from.mVertices));
        if (fits && !mesh.normals.empty()) {
            carry(mesh, {.target = number, .name = "NORMAL", .columns = 3, .weight = weight}, target->mNormals,
                  since(from.mNormals));
        }
        ++number;
    }
}

/// Four to a set, the heaviest first, since many viewers read only one set.
void carryWeights(MeshData& mesh, const aiMesh& from, const MeshRecipe& recipe) {
    std::vector<std::map<std::uint32_t, float>> shares(mesh.positions.size());
    for (const aiBone* bone : arrayOf(from.mBones, from.mNumBones)) {
        if (bone != nullptr) {
            for (const aiVertexWeight& share : arrayOf(bone->mWeights, bone->mNumWeights)) {
                if (share.mVertexId < shares.size() && share.mWeight > 0 && std::isfinite(share.mWeight)) {
                    shares[share.mVertexId][recipe.joints.at(bone)] += share.mWeight;
                }
            }
        }
    }
    std::vector<CarriedAttribute> joints;
    std::vector<CarriedAttribute> weights;
    for (std::size_t v = 0; v < shares.size(); ++v) {
        std::vector<std::pair<std::uint32_t, float>> sorted(shares[v].begin(), shares[v].end());
        if (sorted.empty()) {
            sorted.emplace_back(recipe.joints.at(nullptr), 1);
        }
        std::ranges::stable_sort(sorted, std::greater(), [](const auto& share) { return share.second; });
        const auto all = sorted | std::views::values;
        const float total = std::accumulate(all.begin(), all.end(), 0.0F);
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            if (const std::string set = std::to_string(i / 4); i / 4 == joints.size()) {
                const std::vector zeros(shares.size(), glm::vec4(0));
                joints.push_back({{.name = "JOINTS_" + set, .storage = CarriedAttribute::UnsignedShort}, zeros});
                weights.push_back({{.name = "WEIGHTS_" + set}, zeros});
            }
            joints[i / 4].values[v][static_cast<int>(i % 4)] = static_cast<float>(sorted[i].first);
            weights[i / 4].values[v][static_cast<int>(i % 4)] = sorted[i].second / total;
        }
    }
    std::ranges::move(joints, std::back_inserter(mesh.carried));
    std::ranges::move(weights, std::back_inserter(mesh.carried));
}

glm::vec2 uvOf(const aiVector3D& uv) {
    return {uv.x, 1 - uv.y};
}

/// Where a file has no alpha, some readers give zero.
std::vector<glm::u16vec4> coloursOf(const aiMesh& from, unsigned set, const Conventions& conventions) {
    const auto colours = arrayOf(from.mColors[set], from.mNumVertices);
    const bool hasAlpha = std::ranges::any_of(colours, [](const aiColor4D& colour) { return colour.a > 0; });
    std::vector<glm::u16vec4> converted;
    for (const aiColor4D& each : colours) {
        const glm::vec4 colour(each.r, each.g, each.b, hasAlpha ? each.a : 1);
        converted.push_back(conventions.isGltf ? linearColour(colour) : displayColour(colour));
    }
    return converted;
}

/// The positions and normals of a piece, as morph targets and bones move them, and all that it carries.
MeshData posedVertices(const aiMesh& from, const MeshRecipe& recipe, bool deforms, const Conventions& conventions) {
    MeshData mesh;
    std::ranges::transform(arrayOf(from.mVertices, from.mNumVertices), std::back_inserter(mesh.positions), vectorOf);
    if (conventions.trustNormals) {
        std::ranges::transform(arrayOf(from.mNormals, mesh.positions.size()), std::back_inserter(mesh.normals),
                               vectorOf);
    }
    for (unsigned set = 2; uvSetOf(from, set) != nullptr; ++set) {
        carry(mesh, {.name = "TEXCOORD_" + std::to_string(set), .columns = 2}, uvSetOf(from, set),
              [](const aiVector3D& uv, std::size_t) { return glm::vec4(uvOf(uv), 0, 0); });
    }
    for (unsigned set = 1; from.HasVertexColors(0) && from.HasVertexColors(set); ++set) {
        carry(mesh,
              {.name = "COLOR_" + std::to_string(set), .storage = CarriedAttribute::UnsignedShort, .normalised = true},
              coloursOf(from, set, conventions).data(),
              [](const glm::u16vec4& colour, std::size_t) { return glm::vec4(colour) / 65535.0F; });
    }
    if (deforms) {
        carry(mesh, {.name = "POSITION", .columns = 3}, from.mVertices, widened);
        carry(mesh, {.name = "NORMAL", .columns = 3}, mesh.normals.empty() ? nullptr : from.mNormals, widened);
        carryTargets(mesh, from, conventions);
    }
    if (recipe.skin) {
        carryWeights(mesh, from, recipe);
    }
    std::ranges::sort(mesh.carried, {}, &CarriedAttribute::key);
    applyPose(mesh, recipe.skin ? std::span(recipe.skin->binding->poses) : std::span<const Affine>());
    return mesh;
}

void addVertices(MeshBuilder& mesh, const aiMesh& from, const MeshData& posed, const Conventions& conventions) {
    const std::vector<glm::u16vec4> colours = coloursOf(from, 0, conventions);
    for (std::size_t v = 0; v < posed.positions.size(); ++v) {
        mesh.addVertex(posed.positions[v]);
        if (!posed.normals.empty()) {
            mesh.setNormal(posed.normals[v]);
        }
        for (unsigned set = 0; set < 2; ++set) {
            if (const aiVector3D* uvs = uvSetOf(from, set)) {
                mesh.setUv(uvOf(uvs[v]), set);
            }
        }
        if (!colours.empty()) {
            mesh.setColour(colours[v]);
        }
    }
}

/// The piece's vertices are those from `first` on. Without faces, it is a point cloud.
void addFaces(MeshBuilder& mesh, const MeshRecipe::Piece& piece, std::uint32_t first) {
    const std::uint32_t count = mesh.vertexCount() - first;
    for (std::uint32_t vertex = 0; !piece.mesh->HasFaces() && vertex < count; ++vertex) {
        mesh.addPoint(first + vertex, piece.material);
    }
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : arrayOf(piece.mesh->mFaces, piece.mesh->mNumFaces)) {
        corners.clear();
        for (const unsigned index : arrayOf(face.mIndices, face.mNumIndices)) {
            corners.push_back(index < count ? first + index : none);
        }
        mesh.addFace(corners, piece.material);
    }
}

} // namespace

BuiltMesh convertMesh(const MeshRecipe& recipe, const Conventions& conventions) {
    MeshBuilder mesh(MeshBuilder::Precision::Float);
    const auto hasTargets = [](const MeshRecipe::Piece& piece) { return piece.mesh->mNumAnimMeshes > 0; };
    const bool deforms = recipe.skin || std::ranges::any_of(recipe.pieces, hasTargets);
    MeshData all; // for what the pieces carry
    for (const MeshRecipe::Piece& piece : recipe.pieces) {
        MeshData posed = posedVertices(*piece.mesh, recipe, deforms, conventions);
        const std::uint32_t first = mesh.vertexCount();
        addVertices(mesh, *piece.mesh, posed, conventions);
        addFaces(mesh, piece, first);
        fillCarried(all, posed);
        fillCarried(posed, all);
        posed.normals.clear();
        forEachAttribute([](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); }, all, posed);
    }
    mesh.setCarried(std::move(all.carried));
    // Most of Assimp's readers give each corner a vertex of its own.
    return std::move(mesh).build(recipe.name, MeshBuilder::Vertices::Weld);
}

} // namespace lariat::assimp
