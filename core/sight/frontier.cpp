#include "core/sight/frontier.h"

#include "core/mesh/vertices.h"

namespace lariat {
namespace {

std::vector<std::uint32_t> spotsOfCorners(const MeshData& mesh) {
    const std::vector<std::uint32_t> spotOfVertex = numberByPosition(mesh.positions);
    std::vector<std::uint32_t> spots(mesh.indices.size());
    std::ranges::transform(mesh.indices, spots.begin(), [&](std::uint32_t vertex) { return spotOfVertex[vertex]; });
    return spots;
}

} // namespace

Frontier::Frontier(const MeshData& mesh)
    : mesh_(mesh), spotOfCorner_(spotsOfCorners(mesh)), cornersAt_(spotOfCorner_, mesh.positions.size()),
      cornersInSet_(faceLimit(mesh)) {}

std::vector<FaceId> Frontier::add(FaceId face) {
    std::vector<FaceId> reached;
    for (const std::uint32_t spot : std::span(spotOfCorner_).subspan(firstIndexOf(mesh_, face), 3)) {
        if (spotsInSet_.contains(spot)) {
            continue;
        }
        spotsInSet_.insert(spot);
        for (const std::uint32_t corner : cornersAt_[spot]) {
            const Part& part = mesh_.parts[mesh_.partAt(corner)];
            const FaceId other = faceAt(corner - (corner - part.first) % 3);
            if (part.kind == Primitive::Triangles && ++cornersInSet_[other] == 2) {
                reached.push_back(other);
            }
        }
    }
    return reached;
}

} // namespace lariat
