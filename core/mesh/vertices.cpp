#include "core/mesh/vertices.h"

#include "core/base/digest.h"
#include "core/mesh/adjacency.h"

#include <meshoptimizer.h>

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
    fillCarried(mesh, other);
}

/// For each vertex, a digest of all that it carries. meshoptimizer compares no more than 16 attributes.
std::vector<Digest> digestsOfCarried(const MeshData& mesh) {
    std::vector<Digest> digests(mesh.carried.empty() ? 0 : mesh.positions.size());
    for (const CarriedAttribute& attribute : mesh.carried) {
        for (std::size_t vertex = 0; vertex < digests.size(); ++vertex) {
            digests[vertex] = joined(digests[vertex], digestOfItems(&attribute.values[vertex]));
        }
    }
    return digests;
}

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

MeshData extractPrimitives(const MeshData& mesh, Primitive kind, std::span<const std::uint32_t> indices) {
    // Taking a few primitives from a huge mesh must not cost a table over all of its vertices.
    const auto [lowest, highest] = std::ranges::minmax(indices);
    const bool compact = highest - lowest < 16 * indices.size();
    std::vector<std::uint32_t> places(compact ? highest - lowest + 1 : 0, unused);
    std::vector<std::uint32_t> vertices;
    MeshData result;
    result.carryAs(mesh);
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
    result.faceting = indices.size() == mesh.indices.size() ? mesh.faceting : Faceting{mesh.faceting.deviation};
    return result;
}

void append(MeshData& mesh, MeshData other) {
    if (mesh.indices.empty()) {
        mesh = std::move(other);
        return;
    }
    fillAttributes(mesh, other);
    fillAttributes(other, mesh);
    mesh.faceting = {std::max(mesh.faceting.deviation, other.faceting.deviation)};
    for (Part part : other.parts) {
        part.first += static_cast<std::uint32_t>(mesh.indices.size());
        mesh.parts.push_back(part);
    }
    for (const std::uint32_t index : other.indices) {
        mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
    }
    forEachAttribute([](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); }, mesh, other);
}

void fillCarried(MeshData& mesh, const MeshData& other) {
    for (const CarriedAttribute& theirs : other.carried) {
        const auto place = std::ranges::lower_bound(mesh.carried, theirs.key(), {}, &CarriedAttribute::key);
        if (place == mesh.carried.end() || place->key() != theirs.key()) {
            mesh.carried.insert(place, {theirs.layout, std::vector(mesh.positions.size(), glm::vec4(0))});
            continue;
        }
        CarriedAttribute::Layout& layout = place->layout;
        layout.columns = std::max(layout.columns, theirs.layout.columns);
        if (layout.storage != theirs.layout.storage || layout.normalised != theirs.layout.normalised) {
            layout.storage =
                layout.name.starts_with("JOINTS_") ? CarriedAttribute::UnsignedShort : CarriedAttribute::Float;
            layout.normalised = false;
        }
    }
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
    const auto compare = [&]<class T>(const std::vector<T>& attribute) {
        if (!attribute.empty()) {
            streams.push_back({attribute.data(), sizeof(T), sizeof(T)});
        }
    };
    const std::vector<Digest> carried = digestsOfCarried(mesh);
    forEachDrawnAttribute(compare, mesh);
    compare(carried);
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
    mesh.faceting.deviation *= by.largestScale();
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
