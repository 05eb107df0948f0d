#pragma once

#include "core/base/progress.h"
#include "core/scene/face_set.h"
#include "core/select/combine.h"
#include "core/spatial/region/outline.h"
#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The selectable faces that are the nearest surface at the centre of a pixel in `outline`, or whose own centre is in
/// it and uncovered. It takes a ray for each pixel and for each such centre, on all cores.
[[nodiscard]] FaceSet facesInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                   const SelectOptions& options, Progress& progress);

struct FaceHit {
    NodeId object;
    FaceId face;

    [[nodiscard]] FaceSet alone() const { return FaceSet({{object, MeshFaces({face})}}); }
    bool operator==(const FaceHit&) const = default;
};

/// The nearest face of `objects`, which must be selectable, under a point. If there is none, the one that comes nearest
/// to the point within the tolerance. A cap covers faces, and is none itself.
[[nodiscard]] std::optional<FaceHit> pickFace(const SceneIndex& index, const PointQuery& query, const NodeSet& objects);

/// The faces that `query` selects, whatever its level. Each is tested as an object of its own would be, but its
/// anchor is always its centre.
[[nodiscard]] FaceSet selectFaces(const SceneIndex& index, const RegionQuery& query, Progress& progress);

/// The selected faces after `picked` is combined with what is selected. Selected `nodes` stand for all of their faces.
[[nodiscard]] FaceSet combineFaces(const Scene& scene, const NodeSet& nodes, const FaceSet& faces,
                                   const FaceSet& picked, Combine how);

/// Every selectable face that is not among `faces`.
[[nodiscard]] FaceSet otherFaces(const Scene& scene, const FaceSet& faces);

/// Gives each selectable object the faces that any object with its geometry has, so that an edit reaches all copies.
[[nodiscard]] FaceSet withSameInCopies(const Scene& scene, const FaceSet& faces);

} // namespace lariat
