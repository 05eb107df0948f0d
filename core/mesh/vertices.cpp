#include "core/mesh/vertices.h"

#include "core/mesh/normals.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace lariat {
namespace {

constexpr std::uint32_t unused = ~0U;

/// Moves vertex v to `places[v]`, or drops it if that is `unused`.
void renumber(MeshData& mesh, std::span<const std::uint32_t> places, std::size_t count) {
    forEachAttribute(
        [&]<class T>(std::vector<T>& attribute) {
            std::vector<T> moved(attribute.empty() ? 0 : count);
            for (std::size_t vertex = 0; vertex < attribute.size(); ++vertex) {
                if (places[vertex] != unused) {
                    moved[places[vertex]] = attribute[vertex];
                }
            }
            attribute = std::move(moved);
        },
        mesh);
    for (std::uint32_t& index : mesh.indices) {
        index = places[index];
    }
}

/// Turns -0 into 0, since vertices are compared by their bytes.
template <class Vector>
void unifyZeros(std::vector<Vector>& vectors) {
    for (Vector& vector : vectors) {
        vector += 0.0F;
    }
}

/// Gives `mesh` the attributes that only `other` has.
void fillAttributes(MeshData& mesh, const MeshData& other) {
    if (mesh.normals.empty() && !other.normals.empty()) {
        computeNormals(mesh);
    }
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        if (!other.uvs[set].empty()) {
            mesh.uvs[set].resize(mesh.positions.size(), glm::vec2(0));
        }
    }
    if (!other.colours.empty()) {
        mesh.colours.resize(mesh.positions.size(), glm::u16vec4(0xffff));
    }
    if (!other.tangents.empty()) {
        mesh.tangents.resize(mesh.positions.size(), glm::vec4(0));
    }
}

} // namespace

MeshData extractPrimitives(const MeshData& mesh, Primitive kind, std::span<const std::uint32_t> indices) {
    // Taking a few primitives from a huge mesh must not cost a table over all of its vertices.
    const auto [lowest, highest] = std::ranges::minmax(indices);
    const bool compact = highest - lowest < 16 * indices.size();
    std::vector<std::uint32_t> places(compact ? highest - lowest + 1 : 0, unused);
    std::vector<std::uint32_t> vertices;
    MeshData result;
    result.indices.reserve(indices.size());
    if (compact) {
        for (const std::uint32_t index : indices) {
            if (places[index - lowest] == unused) {
                places[index - lowest] = static_cast<std::uint32_t>(vertices.size());
                vertices.push_back(index);
            }
            result.indices.push_back(places[index - lowest]);
        }
    } else {
        vertices.assign(indices.begin(), indices.end());
        std::ranges::sort(vertices);
        vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
        for (const std::uint32_t index : indices) {
            result.indices.push_back(
                static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, index) - vertices.begin()));
        }
    }
    forEachAttribute(
        [&](auto& to, const auto& from) {
            to.resize(from.empty() ? 0 : vertices.size());
            for (std::size_t i = 0; i < to.size(); ++i) {
                to[i] = from[vertices[i]];
            }
        },
        result, mesh);
    result.closePart(kind);
    return result;
}

void append(MeshData& mesh, MeshData other) {
    if (mesh.indices.empty()) {
        mesh = std::move(other);
        return;
    }
    fillAttributes(mesh, other);
    fillAttributes(other, mesh);
    for (Part part : other.parts) {
        part.first += static_cast<std::uint32_t>(mesh.indices.size());
        mesh.parts.push_back(part);
    }
    for (const std::uint32_t index : other.indices) {
        mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
    }
    forEachAttribute([](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); }, mesh, other);
}

void dropUnusedVertices(MeshData& mesh) {
    std::vector<std::uint32_t> places(mesh.positions.size(), unused);
    for (const std::uint32_t index : mesh.indices) {
        places[index] = 0;
    }
    std::uint32_t count = 0;
    for (std::uint32_t& place : places) {
        place = place == unused ? unused : count++;
    }
    if (count < places.size()) {
        renumber(mesh, places, count);
    }
}

void weld(MeshData& mesh) {
    dropUnusedVertices(mesh);
    unifyZeros(mesh.positions);
    unifyZeros(mesh.normals);
    unifyZeros(mesh.tangents);
    std::vector<meshopt_Stream> streams;
    forEachAttribute(
        [&]<class T>(const std::vector<T>& attribute) {
            if (!attribute.empty()) {
                streams.push_back({attribute.data(), sizeof(T), sizeof(T)});
            }
        },
        mesh);
    if (streams.empty()) {
        return;
    }
    // meshoptimizer wants whole triangles even where it only compares vertices.
    std::vector<std::uint32_t> order((mesh.positions.size() + 2) / 3 * 3, 0);
    std::iota(order.begin(), order.begin() + std::ssize(mesh.positions), 0);
    std::vector<std::uint32_t> places(mesh.positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(places.data(), order.data(), order.size(), places.size(),
                                                               streams.data(), streams.size());
    renumber(mesh, places, count);
}

std::vector<std::uint32_t> pointsOfCorners(const MeshData& mesh) {
    MeshData points;
    points.positions = mesh.positions;
    points.indices = mesh.indices;
    weld(points);
    return std::move(points.indices);
}

glm::vec4 transformedTangent(const glm::vec4& tangent, const Affine& by) {
    return {unitOr(by.linear * Vec3(tangent), Vec3(tangent)), by.mirrors() ? 0 - tangent.w : tangent.w};
}

void transform(MeshData& mesh, const Affine& by) {
    for (glm::vec3& position : mesh.positions) {
        position = by * Vec3(position);
    }
    const Mat3 normalMatrix = by.normalMatrix();
    for (glm::vec3& normal : mesh.normals) {
        normal = unitOr(normalMatrix * Vec3(normal), normal);
    }
    for (glm::vec4& tangent : mesh.tangents) {
        tangent = transformedTangent(tangent, by);
    }
    if (by.mirrors()) {
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
        });
    }
}

} // namespace lariat
