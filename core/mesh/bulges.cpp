#include "core/mesh/bulges.h"

#include "core/mesh/vertices.h"

namespace lariat {
namespace {

/// The greatest sagitta of its edges that are concave: an eighth of the length times the turn.
double sagittaOf(const MeshData& mesh, std::uint32_t first) {
    double most = 0;
    for (std::uint32_t side = 0; side < 3; ++side) {
        const std::uint32_t from = mesh.indices[first + side];
        const std::uint32_t to = mesh.indices[first + (side + 1) % 3];
        const Vec3 turn = mesh.normals[to] - mesh.normals[from];
        if (glm::dot(turn, turn) > 1e-8) {
            most = std::max(most, -glm::dot(turn, Vec3(mesh.positions[to]) - Vec3(mesh.positions[from])) / 8);
        }
    }
    return most;
}

} // namespace

Bulges findBulges(const Geometry& geometry) {
    const double deviation = geometry.data().faceting.deviation;
    if (deviation == 0) {
        return {};
    }
    std::optional<MeshData> smoothed; // a reader gives normals only where smoothing by angle would be wrong
    if (geometry.data().normals.empty()) {
        computeNormals(smoothed.emplace(geometry.data()));
    }
    const MeshData& mesh = smoothed ? *smoothed : geometry.data();

    // Where both ways curve, the middle of a triangle strays a third further than its edges.
    constexpr double margin = 4.0 / 3;
    // The last facet of an arc turns at only one of its ends, so each takes the most at its corners.
    std::vector<float> ofVertex(mesh.positions.size());
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const auto bulge = static_cast<float>(margin * std::min(sagittaOf(mesh, first), deviation));
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
            ofVertex[vertex] = std::max(ofVertex[vertex], bulge);
        }
    });
    Bulges bulges{{}, std::ranges::max(ofVertex)};
    if (bulges.most > 0) {
        bulges.ofItem.resize(mesh.indices.size());
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            const std::span corners = std::span(mesh.indices).subspan(first, 3);
            const auto [a, b, c] = std::tuple(corners[0], corners[1], corners[2]);
            const bool isFlat = mesh.normals[a] == mesh.normals[b] && mesh.normals[a] == mesh.normals[c];
            bulges.ofItem[first] = isFlat ? 0 : std::max({ofVertex[a], ofVertex[b], ofVertex[c]});
        });
    }
    return bulges;
}

} // namespace lariat
