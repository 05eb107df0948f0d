#include "core/io/import/ifc/shapes/shading.h"

#include "core/base/buckets.h"
#include "core/mesh/normals.h"

#include <algorithm>
#include <ranges>

namespace lariat::ifc {
namespace {

constexpr float parallelCosine = 0.99999F;

bool isFlat(const TaggedTriangle& triangle) {
    return (triangle.tag & flatTag) != 0;
}

std::vector<glm::vec3> faceNormals(const Polyhedron& shape) {
    std::vector<glm::vec3> normals;
    normals.reserve(shape.triangles.size());
    for (const TaggedTriangle& triangle : shape.triangles) {
        const auto [a, b, c] = triangle.corners;
        const Vec3 normal = glm::cross(shape.points[b] - shape.points[a], shape.points[c] - shape.points[a]);
        normals.emplace_back(unitOr(normal, Vec3(0)));
    }
    return normals;
}

/// Whether a flat face meets another at so slight an angle that it would be smoothed.
bool hasShallowEdge(const Polyhedron& shape, const MeshData& mesh, std::span<const glm::vec3> normals) {
    const auto leastCosine = static_cast<float>(std::cos(glm::radians(defaultSmoothingAngle + 1)));
    const Buckets cornersAt(mesh.indices, mesh.positions.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (!isFlat(shape.triangles[corner / 3])) {
            continue;
        }
        // Of a fan's hub a few faces will do, since the others meet this one at its other corners too.
        for (const std::uint32_t other : cornersAt[mesh.indices[corner]] | std::views::take(16)) {
            const float cosine = glm::dot(normals[corner / 3], normals[other / 3]);
            if (cosine > leastCosine && cosine < parallelCosine) {
                return true;
            }
        }
    }
    return false;
}

/// Smooths the round faces among themselves, and gives each flat one its own normal.
void addNormals(const Polyhedron& shape, MeshData& mesh, std::span<const glm::vec3> normals) {
    MeshData shaded;
    shaded.positions = mesh.positions;
    for (const TaggedTriangle& triangle : shape.triangles) {
        shaded.indices.insert(shaded.indices.end(), triangle.corners.begin(),
                              triangle.corners.begin() + (isFlat(triangle) ? 0 : 3));
    }
    shaded.closePart(Primitive::Triangles);
    computeNormals(shaded);

    auto nextRound = shaded.indices.begin();
    std::vector<std::uint32_t> lastCopy(mesh.positions.size(), none); // a face's triangles mostly follow one another
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        std::uint32_t& vertex = mesh.indices[corner];
        if (!isFlat(shape.triangles[corner / 3])) {
            vertex = *nextRound++;
            continue;
        }
        std::uint32_t& copy = lastCopy[vertex];
        if (copy == none || glm::dot(shaded.normals[copy], normals[corner / 3]) < parallelCosine) {
            copy = static_cast<std::uint32_t>(shaded.positions.size());
            shaded.positions.push_back(mesh.positions[vertex]);
            shaded.normals.push_back(normals[corner / 3]);
        }
        vertex = copy;
    }
    mesh.positions = std::move(shaded.positions);
    mesh.normals = std::move(shaded.normals);
}

} // namespace

BuiltMesh meshOf(Pieces pieces) {
    Polyhedron shape = std::move(pieces.front());
    for (const Polyhedron& piece : std::span(pieces).subspan(1)) {
        append(shape, piece);
    }
    pieces.clear();
    if (!std::ranges::is_sorted(shape.triangles, {}, styleOf)) {
        std::ranges::stable_sort(shape.triangles, {}, styleOf);
    }

    const Box box = boundsOf(shape);
    const Vec3 origin = box.magnitude() > 4 * box.diagonal() ? box.centre() : Vec3(0); // so floats keep the detail
    MeshData mesh;
    mesh.positions.reserve(shape.points.size());
    for (const Vec3& point : shape.points) {
        mesh.positions.emplace_back(point - origin);
    }
    std::vector<MaterialId> styles;
    mesh.indices.reserve(3 * shape.triangles.size());
    for (const TaggedTriangle& triangle : shape.triangles) {
        if (styles.empty() || styles.back() != styleOf(triangle)) {
            mesh.closePart(Primitive::Triangles);
            styles.push_back(styleOf(triangle));
        }
        mesh.indices.insert(mesh.indices.end(), triangle.corners.begin(), triangle.corners.end());
    }
    mesh.closePart(Primitive::Triangles);

    if (std::ranges::any_of(shape.triangles, isFlat)) {
        if (const std::vector<glm::vec3> normals = faceNormals(shape); hasShallowEdge(shape, mesh, normals)) {
            addNormals(shape, mesh, normals);
        }
    }
    BuiltMesh built = buildMesh(std::move(mesh), std::move(styles));
    built.origin += origin;
    return built;
}

} // namespace lariat::ifc
