#include "core/io/import/builder/built_mesh.h"

#include "core/base/limits.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

template <int N>
bool isSound(const glm::vec<N, float>& v) {
    bool sound = true;
    for (int axis = 0; axis < N; ++axis) {
        sound &= double{std::abs(v[axis])} <= largestCoordinate;
    }
    return sound;
}

void dropBadPrimitives(MeshData& data, std::vector<MaterialId>& materials, MeshFaults& faults) {
    MeshData kept;
    std::vector<MaterialId> keptMaterials;
    for (std::size_t number = 0; number < data.parts.size(); ++number) {
        const Part& part = data.parts[number];
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            const auto corners = std::span(data.indices).subspan(first, part.corners());
            if (std::ranges::max(corners) >= data.positions.size()) {
                ++faults.indices;
            } else if (!std::ranges::all_of(corners, [&](std::uint32_t v) { return isSound(data.positions[v]); })) {
                ++faults.coordinates;
            } else {
                kept.indices.insert(kept.indices.end(), corners.begin(), corners.end());
            }
        }
        if (kept.closePart(part.kind)) {
            keptMaterials.push_back(materials[number]);
        }
    }
    data.indices = std::move(kept.indices);
    data.parts = std::move(kept.parts);
    materials = std::move(keptMaterials);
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
        mesh.tangents = {};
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

/// Whether a float's steps at a mesh's distance from its origin are a noticeable share of its size, or whether it
/// stands where only survey coordinates go.
bool losesDetail(const Box& bounds) {
    const double reach = bounds.magnitude();
    const double step = reach * std::numeric_limits<float>::epsilon();
    return (reach > 1e4 && step > 1e-4 * bounds.diagonal()) || (reach > 1e5 && reach > 10 * bounds.diagonal());
}

} // namespace

BuiltMesh buildMesh(MeshData data, std::vector<MaterialId> materials, std::string name) {
    limits::requireMeshElements(std::max(data.positions.size(), data.indices.size() / 3));
    BuiltMesh built;
    if (data.indices.empty() || std::ranges::max(data.indices) >= data.positions.size() ||
        !std::ranges::all_of(data.positions, isSound<3>) || std::ranges::min(data.parts, {}, &Part::count).count == 0) {
        dropBadPrimitives(data, materials, built.faults);
    }
    if (data.indices.empty()) {
        return built;
    }
    dropUnusedVertices(data);
    mendNormals(data);
    for (std::vector<glm::vec2>& uvs : data.uvs) {
        std::ranges::replace_if(uvs, [](const glm::vec2& uv) { return !isSound(uv); }, glm::vec2(0));
    }
    built.mesh.name = std::move(name);
    built.mesh.materials = std::move(materials);
    built.mesh.geometry = makeGeometry(std::move(data));
    built.faults.coarse = losesDetail(built.mesh.geometry->bounds()) ? 1 : 0;
    return built;
}

} // namespace lariat
