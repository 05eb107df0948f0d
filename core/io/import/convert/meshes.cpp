#include "core/io/import/convert/meshes.h"

#include "core/base/parallel.h"
#include "core/io/import/convert/materials.h"
#include "core/io/import/convert/values.h"
#include "core/io/import/surface.h"
#include "core/mesh/vertices.h"

namespace lariat::convert {
namespace {

std::vector<glm::vec3> vectorsOf(const aiVector3D* vectors, unsigned count) {
    std::vector<glm::vec3> result(vectors == nullptr ? 0 : count);
    std::ranges::transform(arrayOf(vectors, count), result.begin(), vectorOf);
    return result;
}

std::vector<glm::u16vec4> coloursOf(const aiMesh& from, bool linear) {
    const auto colours = arrayOf(from.mColors[0], from.mNumVertices);
    // Where a file has no alpha, some readers give zero.
    const bool hasAlpha = std::ranges::any_of(colours, [](const aiColor4D& colour) { return colour.a > 0; });
    std::vector<glm::u16vec4> result(colours.size(), glm::u16vec4(0xffff));
    for (std::size_t vertex = 0; vertex < colours.size(); ++vertex) {
        for (int channel = 0; channel < (hasAlpha ? 4 : 3); ++channel) {
            const float value = std::clamp(finiteOr(colours[vertex][channel], 1), 0.0F, 1.0F);
            result[vertex][channel] = static_cast<std::uint16_t>(
                std::lround(0xffff * (linear || channel == 3 ? value : srgbToLinear(value))));
        }
    }
    return result;
}

void addPrimitives(MeshData& mesh, const aiMesh& from) {
    if (!from.HasFaces()) {
        for (unsigned vertex = 0; vertex < from.mNumVertices; ++vertex) {
            if (isSound(from.mVertices[vertex])) {
                mesh.indices.push_back(vertex);
            }
        }
        mesh.closePart(Primitive::Points);
        return;
    }
    mesh.indices.reserve(std::size_t{from.mNumFaces} * 3);
    for (const Primitive kind : {Primitive::Triangles, Primitive::Lines, Primitive::Points}) {
        const auto corners = static_cast<unsigned>(kind);
        if ((from.mPrimitiveTypes & AI_PRIMITIVE_TYPE_FOR_N_INDICES(corners)) == 0) {
            continue;
        }
        for (const aiFace& face : arrayOf(from.mFaces, from.mNumFaces)) {
            for (unsigned corner = 0; face.mNumIndices == corners && corner < corners; ++corner) {
                mesh.indices.push_back(face.mIndices[corner]);
            }
        }
        mesh.closePart(kind);
    }
}

/// Moves a vertex, unless that would take it out of range.
void move(glm::vec3& position, const Vec3& to) {
    position = inRange(to) ? glm::vec3(to) : position;
}

void applyMorphs(MeshData& mesh, const aiMesh& from) {
    for (const aiAnimMesh* target : arrayOf(from.mAnimMeshes, from.mNumAnimMeshes)) {
        if (target == nullptr || target->mWeight == 0 || !target->HasPositions() ||
            target->mNumVertices != from.mNumVertices) {
            continue;
        }
        for (unsigned v = 0; v < from.mNumVertices; ++v) {
            move(mesh.positions[v],
                 mesh.positions[v] + target->mWeight * vectorOf(target->mVertices[v] - from.mVertices[v]));
            if (target->HasNormals() && from.HasNormals()) {
                mesh.normals[v] += target->mWeight * vectorOf(target->mNormals[v] - from.mNormals[v]);
            }
        }
    }
}

void applySkin(MeshData& mesh, const aiMesh& from, const Pose& pose) {
    std::vector<Affine> sums(mesh.positions.size(), Affine{Mat3(0.0), Vec3(0.0)});
    std::vector<double> totals(sums.size());
    for (const aiBone* bone : arrayOf(from.mBones, from.mNumBones)) {
        const std::optional<Affine> posed = bone == nullptr ? std::nullopt : pose(viewOf(bone->mName));
        if (!posed) {
            continue;
        }
        const Affine transform = *posed * affineOf(bone->mOffsetMatrix);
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
            move(mesh.positions[v], sums[v] * Vec3(mesh.positions[v]) / totals[v]);
            if (!mesh.normals.empty()) {
                mesh.normals[v] = unitOr(sums[v].normalMatrix() * Vec3(mesh.normals[v]), Vec3(0.0));
            }
        }
    }
}

/// Leaves unit normals, or none. One without a direction takes that of a triangle it is on.
void mendNormals(MeshData& mesh) {
    std::size_t lacking = 0;
    for (glm::vec3& normal : mesh.normals) {
        if (!(std::abs(glm::dot(normal, normal) - 1) < 1e-5F)) {
            normal = unitOr(normal, Vec3(0.0));
            lacking += normal == glm::vec3(0) ? 1 : 0;
        }
    }
    if (lacking == mesh.normals.size()) {
        mesh.normals = {};
    } else if (lacking > 0) {
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            for (std::uint32_t corner = first; corner < first + 3; ++corner) {
                glm::vec3& normal = mesh.normals[mesh.indices[corner]];
                normal = normal == glm::vec3(0) ? glm::vec3(unitOr(mesh.faceNormal(first), Vec3(0.0))) : normal;
            }
        });
        std::ranges::replace(mesh.normals, glm::vec3(0), glm::vec3(0, 1, 0));
    }
}

MeshData convertPiece(const aiMesh& from, const Pose& pose, Format format) {
    MeshData mesh;
    mesh.positions = vectorsOf(from.mVertices, from.mNumVertices);
    // An STL's normals are those of its facets, and often wrong.
    mesh.normals = vectorsOf(format == Format::Stl ? nullptr : from.mNormals, from.mNumVertices);
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        mesh.uvs[set].reserve(from.HasTextureCoords(set) ? from.mNumVertices : 0);
        for (const aiVector3D& uv : arrayOf(from.mTextureCoords[set], from.mNumVertices)) {
            mesh.uvs[set].push_back(isSound({uv.x, uv.y, 0}) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0));
        }
    }
    mesh.colours = coloursOf(from, format == Format::Gltf);
    addPrimitives(mesh, from);
    if (format == Format::Gltf) { // other readers give each target its full weight, in use or not
        applyMorphs(mesh, from);
    }
    if (pose) {
        applySkin(mesh, from, pose);
    }
    dropUnusedVertices(mesh);
    mendNormals(mesh);
    return mesh;
}

/// Joins neighbouring parts of one kind and one material.
void joinParts(MeshData& data, std::vector<MaterialId>& materials) {
    std::size_t last = 0;
    for (std::size_t next = 1; next < data.parts.size(); ++next) {
        if (data.parts[next].kind == data.parts[last].kind && materials[next] == materials[last]) {
            data.parts[last].count += data.parts[next].count;
        } else {
            data.parts[++last] = data.parts[next];
            materials[last] = materials[next];
        }
    }
    data.parts.resize(last + 1);
    materials.resize(last + 1);
}

/// Whether a float's steps at the mesh's distance from its origin are a noticeable share of its size.
bool losesDetail(const Geometry& geometry) {
    const Box& bounds = geometry.bounds();
    const double reach = maxComponent(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)));
    return reach > 1e4 && reach * std::numeric_limits<float>::epsilon() > 1e-4 * bounds.diagonal();
}

} // namespace

bool hasPrimitives(const aiMesh& mesh) {
    if (!mesh.HasFaces()) {
        return std::ranges::any_of(arrayOf(mesh.mVertices, mesh.mNumVertices), isSound);
    }
    return std::ranges::any_of(arrayOf(mesh.mFaces, mesh.mNumFaces),
                               [](const aiFace& face) { return face.mNumIndices <= 3; });
}

void convertMeshes(const std::vector<MeshRecipe>& recipes, const aiScene& from, const Mended& mended,
                   const Source& source, SceneData& to) {
    MaterialConverter converter(from, mended, source, to);
    std::vector<std::vector<MaterialId>> pieceMaterials(recipes.size());
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        for (const aiMesh* piece : recipes[i].pieces) {
            pieceMaterials[i].push_back(converter.materialOf(*piece));
        }
    }
    to.meshes.resize(std::ssize(recipes));
    Mesh* const meshes = to.meshes.writable().data();
    const auto build = [&](std::size_t i) {
        MeshData data;
        for (std::size_t piece = 0; piece < recipes[i].pieces.size(); ++piece) {
            append(data, convertPiece(*recipes[i].pieces[piece], recipes[i].pose, mended.format));
            meshes[i].materials.resize(data.parts.size(), pieceMaterials[i][piece]);
        }
        if (mended.format != Format::Gltf) { // most other readers give each corner a vertex of its own
            if (data.indices.size() > 3) {
                weld(data);
            }
            joinParts(data, meshes[i].materials);
        }
        meshes[i].name = recipes[i].name;
        meshes[i].geometry = makeGeometry(std::move(data));
    };
    parallelFor(recipes.size(), 1 + recipes.size() / 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            build(i);
        }
    });
    source.warnings.addCount(
        Text::tr("Meshes whose coordinates are too large for their detail to survive in floats: %1. "
                 "Export the model again, nearer to its origin."),
        std::ranges::count_if(to.meshes, [](const Mesh& mesh) { return losesDetail(*mesh.geometry); }));
}

} // namespace lariat::convert
