#include "core/mesh/normals.h"

#include "core/mesh/adjacency.h"

#include <algorithm>

namespace lariat {
namespace {

/// A triangle as seen from one of its corners.
struct Corner {
    glm::vec3 normal{0};
    float weight = 0; ///< grows with the corner's angle, so that the triangulation does not bias the normal
};

Corner cornerAt(const MeshData& mesh, std::uint32_t index) {
    const Part& part = mesh.parts[mesh.partAt(index)];
    if (part.kind != Primitive::Triangles) {
        return {};
    }
    const std::uint32_t turn = (index - part.first) % 3;
    const Vec3 a = mesh.corner(index - turn + (turn + 1) % 3) - mesh.corner(index);
    const Vec3 b = mesh.corner(index - turn + (turn + 2) % 3) - mesh.corner(index);
    const Vec3 normal = glm::cross(a, b);
    const double area = glm::length(normal);
    if (area == 0) {
        return {};
    }
    const double cosine = glm::dot(a, b) / std::sqrt(glm::dot(a, a) * glm::dot(b, b));
    return {normal / area, static_cast<float>(std::sqrt(std::max(1 - cosine, 1e-9)))};
}

glm::vec3 smoothed(const Corner& corner, std::span<const Corner> around, float leastCosine) {
    // The hub of a fan can have thousands of faces. An even sample of them keeps this linear.
    const std::size_t step = around.size() / 64 + 1;
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < around.size(); i += step) {
        if (corner.weight == 0 || glm::dot(corner.normal, around[i].normal) >= leastCosine) {
            sum += around[i].normal * around[i].weight;
        }
    }
    return unitOr(sum, unitOr(corner.normal, {0, 1, 0}));
}

/// Lays each tangent at a right angle to its normal.
void straightenTangents(MeshData& mesh) {
    for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        glm::vec4& tangent = mesh.tangents[vertex];
        const Vec3 normal = mesh.normals[vertex];
        const Vec3 along = unitOr(Vec3(tangent) - normal * glm::dot(normal, Vec3(tangent)), Vec3(0.0));
        tangent = along == Vec3(0.0) ? glm::vec4(0) : glm::vec4(along, tangent.w);
    }
}

} // namespace

void computeNormals(MeshData& mesh, double degrees) {
    const Adjacency adjacency(mesh);
    const auto leastCosine = static_cast<float>(std::cos(glm::radians(degrees)) - 1e-6);

    std::vector<std::uint32_t> sources; // of the new vertices
    std::vector<std::uint32_t> indices(mesh.indices.size());
    std::vector<glm::vec3> normals;
    std::vector<Corner> around;
    for (std::uint32_t point = 0; point < mesh.positions.size(); ++point) {
        const auto corners = adjacency.cornersAt(point);
        around.resize(corners.size());
        std::ranges::transform(corners, around.begin(), [&](std::uint32_t index) { return cornerAt(mesh, index); });
        const std::size_t firstHere = sources.size();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::uint32_t source = mesh.indices[corners[i]];
            const glm::vec3 normal = smoothed(around[i], around, leastCosine);
            std::size_t vertex = sources.size() - std::min<std::size_t>(sources.size() - firstHere, 64);
            while (vertex < sources.size() && (sources[vertex] != source || normals[vertex] != normal)) {
                ++vertex;
            }
            if (vertex == sources.size()) {
                sources.push_back(source);
                normals.push_back(normal);
            }
            indices[corners[i]] = static_cast<std::uint32_t>(vertex);
        }
    }

    mesh.normals.clear();
    forEachAttribute(
        [&]<class T>(std::vector<T>& attribute) {
            std::vector<T> split(attribute.empty() ? 0 : sources.size());
            for (std::size_t i = 0; i < split.size(); ++i) {
                split[i] = attribute[sources[i]];
            }
            attribute = std::move(split);
        },
        mesh);
    mesh.normals = std::move(normals);
    mesh.indices = std::move(indices);
    straightenTangents(mesh);
}

} // namespace lariat
