#pragma once

#include "core/base/buckets.h"
#include "core/scene/face_set.h"

namespace lariat {

/// Follows the edge of a growing set of a mesh's faces. Vertices are compared by position.
class Frontier {
public:
    /// `mesh` must outlive it.
    explicit Frontier(const MeshData& mesh);

    /// Adds a face to the set. Returns those that have two corners on the set now, and had not before.
    [[nodiscard]] std::vector<FaceId> add(FaceId face);

private:
    const MeshData& mesh_;
    std::vector<std::uint32_t> spotOfCorner_;
    Buckets cornersAt_;
    IdSet spotsInSet_;
    std::vector<std::uint8_t> cornersInSet_; ///< by face
};

} // namespace lariat
