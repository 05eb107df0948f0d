#include "core/csg/faces.h"

#include <numeric>

namespace lariat::csg {
namespace {

constexpr std::uint32_t noTriangle = ~0U;

/// The triangles that keep three corners in the pool.
std::vector<TaggedTriangle> pooledTriangles(const Polyhedron& shape, PointPool& pool) {
    const std::vector<std::uint32_t> numbers = pool.addAll(shape.points);
    std::vector<TaggedTriangle> triangles;
    triangles.reserve(shape.triangles.size());
    for (const auto& [corners, tag] : shape.triangles) {
        const Corners pooled{numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]};
        if (pooled[0] != pooled[1] && pooled[1] != pooled[2] && pooled[2] != pooled[0]) {
            triangles.push_back({pooled, tag});
        }
    }
    return triangles;
}

/// For each triangle, those that alone share an edge with it.
std::vector<Corners> neighboursOf(std::span<const TaggedTriangle> triangles) {
    EdgeUses uses;
    uses.reserve(3 * triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        uses.addTriangle(triangles[i].corners, i);
    }
    std::vector<Corners> neighbours(triangles.size(), {noTriangle, noTriangle, noTriangle});
    uses.forEachEdge([&](std::span<const EdgeUse> edge) {
        if (edge.size() == 2 && netWeight(edge) == 0) {
            *std::ranges::find(neighbours[edge[0].owner], noTriangle) = edge[1].owner;
            *std::ranges::find(neighbours[edge[1].owner], noTriangle) = edge[0].owner;
        }
    });
    return neighbours;
}

/// Grows faces from the largest triangles, whose planes are surest. Slivers then join a neighbour.
void addFaces(Faces& all, const Polyhedron& shape, std::uint32_t operand) {
    const std::vector<TaggedTriangle> triangles = pooledTriangles(shape, all.points);
    const std::vector<Corners> neighbours = neighboursOf(triangles);
    const auto corner = [&](std::uint32_t triangle, int i) { return all.points[triangles[triangle].corners[i]]; };
    std::vector<Vec3> normals;
    normals.reserve(triangles.size());
    for (const TaggedTriangle& triangle : triangles) {
        normals.push_back(triangleOf(all.points.points(), triangle.corners).scaledNormal());
    }
    std::vector<std::uint32_t> seeds(triangles.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::sort(seeds, {}, [&](std::uint32_t i) { return std::pair(-glm::dot(normals[i], normals[i]), i); });

    std::vector<bool> taken(triangles.size());
    std::vector<std::uint32_t> members;
    for (const std::uint32_t seed : seeds) {
        if (taken[seed]) {
            continue;
        }
        const Vec3 normal = unitOr(normals[seed], perpendicularTo(corner(seed, 1) - corner(seed, 0)));
        const auto first = static_cast<std::uint32_t>(all.triangles.size());
        Face face{Plane::through(corner(seed, 0), normal), {}, triangles[seed].tag, operand, first, first};
        const auto fits = [&](std::uint32_t i) {
            const Vec3 heights(face.plane(corner(i, 0)), face.plane(corner(i, 1)), face.plane(corner(i, 2)));
            const double noArea = all.tolerance * glm::distance(corner(i, 0), corner(i, 1));
            return triangles[i].tag == face.tag && maxComponent(magnitudes(heights)) <= all.tolerance / 2 &&
                   glm::dot(normals[i], normal) >= -noArea;
        };
        taken[seed] = true;
        members.assign(1, seed);
        for (std::size_t next = 0; next < members.size(); ++next, ++face.end) {
            const std::uint32_t member = members[next];
            all.triangles.push_back(triangles[member].corners);
            all.faceOf.push_back(static_cast<std::uint32_t>(all.faces.size()));
            face.box.add(all.boxOf(face.end));
            for (const std::uint32_t neighbour : neighbours[member]) {
                if (neighbour != noTriangle && !taken[neighbour] && fits(neighbour)) {
                    taken[neighbour] = true;
                    members.push_back(neighbour);
                }
            }
        }
        all.faces.push_back(face);
    }
}

} // namespace

Faces::Faces(std::span<const Polyhedron> operands, double within)
    : tolerance(within), points(within, operands[0].points.size() + 24 * operands.size()) {
    for (std::uint32_t operand = 0; operand < operands.size(); ++operand) {
        addFaces(*this, operands[operand], operand);
        hostPoints = operand == 0 ? points.points().size() : hostPoints;
    }
    std::array<std::vector<std::uint32_t>, 2> items;
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        items[faces[faceOf[triangle]].ofHost() ? 0 : 1].push_back(triangle);
    }
    const auto box = [this](std::uint32_t triangle) { return boxOf(triangle); };
    hostTree = Bvh(std::move(items[0]), box, 4);
    cutterTree = Bvh(std::move(items[1]), box, 4);
}

} // namespace lariat::csg
