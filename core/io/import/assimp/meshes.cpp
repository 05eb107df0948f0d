#include "core/io/import/assimp/conversion.h"

namespace lariat::assimp {
namespace {

/// The vertices of a piece, as morph targets and bones move them. Without normals, those are zero.
struct Shape {
    explicit Shape(const aiMesh& from)
        : positions(arrayOf(from.mVertices, from.mNumVertices).size()), normals(positions) {
        for (std::size_t v = 0; v < positions.size(); ++v) {
            positions[v] = vectorOf(from.mVertices[v]);
            normals[v] = from.HasNormals() ? vectorOf(from.mNormals[v]) : glm::vec3(0);
        }
    }

    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
};

void applyMorphs(Shape& shape, const aiMesh& from) {
    for (const aiAnimMesh* target : arrayOf(from.mAnimMeshes, from.mNumAnimMeshes)) {
        if (target == nullptr || target->mWeight == 0 || !target->HasPositions() ||
            target->mNumVertices != shape.positions.size()) {
            continue;
        }
        for (std::size_t v = 0; v < shape.positions.size(); ++v) {
            shape.positions[v] += target->mWeight * vectorOf(target->mVertices[v] - from.mVertices[v]);
            if (target->HasNormals() && from.HasNormals()) {
                shape.normals[v] += target->mWeight * vectorOf(target->mNormals[v] - from.mNormals[v]);
            }
        }
    }
}

void applySkin(Shape& shape, const aiMesh& from, const MeshRecipe& recipe) {
    std::vector<Affine> sums(shape.positions.size(), Affine{Mat3(0.0), Vec3(0.0)});
    std::vector<double> totals(sums.size());
    for (const aiBone* bone : arrayOf(from.mBones, from.mNumBones)) {
        const std::optional<Affine> posed = bone == nullptr ? std::nullopt : recipe.pose(textOf(bone->mName));
        if (!posed) {
            continue;
        }
        const Affine transform = *posed * affineOf(bone->mOffsetMatrix) * recipe.beforeSkin;
        for (const aiVertexWeight& share : arrayOf(bone->mWeights, bone->mNumWeights)) {
            if (const double weight = share.mWeight; share.mVertexId < sums.size() && weight > 0) {
                sums[share.mVertexId].linear += transform.linear * weight;
                sums[share.mVertexId].translation += transform.translation * weight;
                totals[share.mVertexId] += weight;
            }
        }
    }
    for (std::size_t v = 0; v < sums.size(); ++v) {
        if (totals[v] > 0) {
            shape.positions[v] = sums[v] * shape.positions[v] / totals[v];
            shape.normals[v] = unitOr(sums[v].normalMatrix() * shape.normals[v], Vec3(0.0));
        }
    }
}

void addVertices(MeshBuilder& mesh, const aiMesh& from, const Shape& shape, const Conventions& conventions) {
    const auto colours = arrayOf(from.mColors[0], from.mNumVertices);
    // Where a file has no alpha, some readers give zero.
    const bool hasAlpha = std::ranges::any_of(colours, [](const aiColor4D& colour) { return colour.a > 0; });
    for (std::size_t v = 0; v < shape.positions.size(); ++v) {
        mesh.addVertex(shape.positions[v]);
        if (from.HasNormals() && conventions.trustNormals) {
            mesh.setNormal(shape.normals[v]);
        }
        for (unsigned set = 0; set < 2; ++set) {
            if (const aiVector3D* uvs = uvSetOf(from, set)) {
                mesh.setUv({uvs[v].x, 1 - uvs[v].y}, set);
            }
        }
        if (!colours.empty()) {
            const glm::vec4 colour(colours[v].r, colours[v].g, colours[v].b, hasAlpha ? colours[v].a : 1);
            mesh.setColour(conventions.isGltf ? linearColour(colour) : displayColour(colour));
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
    for (const MeshRecipe::Piece& piece : recipe.pieces) {
        Shape shape(*piece.mesh);
        if (conventions.isGltf) { // other readers give each target its full weight, in use or not
            applyMorphs(shape, *piece.mesh);
        }
        if (recipe.pose) {
            applySkin(shape, *piece.mesh, recipe);
        }
        const std::uint32_t first = mesh.vertexCount();
        addVertices(mesh, *piece.mesh, shape, conventions);
        addFaces(mesh, piece, first);
    }
    // Most of Assimp's readers give each corner a vertex of its own.
    return std::move(mesh).build(recipe.name, MeshBuilder::Vertices::Weld);
}

} // namespace lariat::assimp
