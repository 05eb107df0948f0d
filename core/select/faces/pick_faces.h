#pragma once

#include "core/scene/face_set.h"
#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

struct FaceHit {
    NodeId object;
    FaceId face;

    [[nodiscard]] FaceSet alone() const { return FaceSet({{object, MeshFaces({face})}}); }
    bool operator==(const FaceHit&) const = default;
};

/// The nearest face of `objects`, which must be selectable, under a point. If there is none, the one that comes nearest
/// to the point within the tolerance. A cap covers faces, and is none itself.
[[nodiscard]] std::optional<FaceHit> pickFace(const SceneIndex& index, const PointQuery& query, const NodeSet& objects);

} // namespace lariat
