#pragma once

#include "core/base/progress.h"
#include "core/scene/face_set.h"

namespace lariat {

// Each stays within an object. Corners at one position count as one, whatever their normals and texture coordinates.

/// `faces` and all that share a corner with them.
[[nodiscard]] FaceSet grownFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// `faces` less those that share a corner with any other.
[[nodiscard]] FaceSet shrunkFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// What a flood holds each new face against.
enum class Flood {
    ToCrease, ///< the face that it comes from
    OverPlane ///< the face at which it began
};

/// `faces` and all that is reached from them over shared edges, while the surface turns by at most `degrees` in the
/// world. A face that is wound the other way, or has no area, does not stop it.
[[nodiscard]] FaceSet floodedFaces(const Scene& scene, const FaceSet& faces, Flood flood, double degrees,
                                   Progress& progress);

} // namespace lariat
