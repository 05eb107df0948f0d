#pragma once

#include "render/scene/batches.h"

// The vertices of a batch, ready for the card. Any thread may make them.

namespace lariat {

struct BatchMesh {
    MeshData data; ///< each piece in its unit cube
    /// For each vertex, or one for all: its slot in the batch, and which face it belongs to. In a real mesh that is
    /// what to add to a primitive's number, and in a simplified one a real face that lies there.
    std::vector<glm::uvec2> tags{};
    std::vector<std::uint32_t> starts{0}; ///< as in `BatchShape`
    float error = 0;                      ///< how far it may stray, as a share of an object's size
};

[[nodiscard]] BatchMesh realMeshOf(const BatchShape& shape);

inline constexpr int mostLevels = 7;

/// Whether its pieces are fine enough to have levels of detail.
[[nodiscard]] bool canSimplify(const BatchShape& shape);
/// By rising error. Each has little more than half the primitives of the one before, or fewer.
[[nodiscard]] std::vector<BatchMesh> levelsOf(const BatchShape& shape);

} // namespace lariat
