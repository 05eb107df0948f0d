#pragma once

#include "core/mesh/mesh_data.h"

namespace lariat {

/// A mesh made from others, and the material of each of its parts.
struct PaintedMesh {
    MeshData data;
    std::vector<std::uint32_t> materials;

    /// Adds the parts of `piece`, all in `material`.
    void add(MeshData piece, std::uint32_t material);
};

/// The pieces that hang together: triangles by shared edges and lines by shared ends, with vertices compared by
/// position. A mesh's points stay together.
[[nodiscard]] std::vector<PaintedMesh> loosePieces(const MeshData& mesh, std::span<const std::uint32_t> materials);

/// One piece for each body, which may be empty. None if the mesh has been reshaped, and its bodies no longer fit it.
[[nodiscard]] std::vector<PaintedMesh> piecesByBody(const MeshData& mesh, std::span<const std::uint32_t> materials,
                                                    std::span<const MeshBody> bodies);

/// A mesh of points, with one for each set of primitives that hang together by their corners.
[[nodiscard]] MeshData vertexOfEachPiece(const MeshData& mesh);

/// One piece for each material.
[[nodiscard]] std::vector<PaintedMesh> piecesByMaterial(const MeshData& mesh, std::span<const std::uint32_t> materials);

/// Makes one part of all those with the same material and kind of primitive.
void joinParts(PaintedMesh& mesh);

/// Welds equal vertices, joins parts, and drops triangles without area. That may leave nothing.
[[nodiscard]] PaintedMesh cleaned(const MeshData& mesh, std::span<const std::uint32_t> materials);

} // namespace lariat
