#include "core/io/export/print_mesh.h"

#include "core/base/id_set.h"
#include "core/base/union_find.h"
#include "core/mesh/adjacency.h"
#include "core/mesh/solid.h"

namespace lariat {
namespace {

/// 3MF allows two triangles at an edge. Where there are more, corners stay one only across the edges of one body.
void separateBodies(PrintMesh& mesh, EdgeUses& edges) {
    bool branches = false;
    edges.forEachEdge([&](std::span<const EdgeUse> edge) { branches = branches || edge.size() > 2; });
    if (!branches || !mesh.watertight) {
        return;
    }
    const auto cornerOf = [&](const EdgeUse& use, std::uint32_t vertex) {
        const auto& corners = mesh.facets[use.owner].corners;
        return 3 * use.owner + static_cast<std::uint32_t>(std::ranges::find(corners, vertex) - corners.begin());
    };
    UnionFind joined(3 * mesh.facets.size());
    edges.forEachEdge([&](std::span<const EdgeUse> edge) {
        const std::size_t step = pairsOffInTurn(edge) ? 2 : 1;
        for (std::size_t i = 1; i < edge.size(); i += step) {
            for (const std::uint32_t end : {edge[i].low, edge[i].high}) {
                joined.join(cornerOf(edge[i - 1], end), cornerOf(edge[i], end));
            }
        }
    });
    const std::vector<glm::vec3> shared = std::exchange(mesh.vertices, {});
    std::vector<std::uint32_t> numbers(3 * mesh.facets.size(), none);
    for (std::uint32_t corner = 0; corner < numbers.size(); ++corner) {
        std::uint32_t& vertex = mesh.facets[corner / 3].corners.at(corner % 3);
        std::uint32_t& number = numbers[joined.find(corner)];
        if (number == none) {
            number = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(shared[vertex]);
        }
        vertex = number;
    }
}

} // namespace

PrintMesh::PrintMesh(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const std::vector<std::uint32_t> points = pointsOfCorners(mesh);
    const SolidInfo& solid = geometry.solid();
    std::vector<std::uint32_t> numbers(mesh.positions.size(), none);
    EdgeUses edges;
    forEachTriangle(mesh, [&](std::size_t part, std::uint32_t first) {
        if (points[first] == points[first + 1] || points[first + 1] == points[first + 2] ||
            points[first + 2] == points[first]) {
            return;
        }
        Facet facet{{}, part};
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            std::uint32_t& number = numbers[points[first + corner]];
            if (number == none) {
                number = static_cast<std::uint32_t>(vertices.size());
                vertices.push_back(mesh.positions[mesh.indices[first + corner]]);
            }
            facet.corners.at(corner) = number;
        }
        if (solid.exists() && solid.signs[first] < 0) {
            std::swap(facet.corners[1], facet.corners[2]);
        }
        edges.addTriangle(facet.corners, static_cast<std::uint32_t>(facets.size()));
        facets.push_back(facet);
    });
    watertight = edges.balanced() && solid.exists();
    separateBodies(*this, edges);
}

} // namespace lariat
