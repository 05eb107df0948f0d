#pragma once

#include "core/scene/face_set.h"
#include "core/spatial/region/outline.h"
#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

// Each gives selectable faces, and looks closely only at those near the edge of what it is asked about.

/// Those of which something lies in a world box.
[[nodiscard]] FaceSet facesInBox(const SceneIndex& index, const Section& box);

/// Frustum mode, for any test shape.
[[nodiscard]] FaceSet facesInFrustum(const SceneIndex& index, const View& view, const Outline& outline,
                                     const SelectOptions& options);

/// Projected mode.
[[nodiscard]] FaceSet facesByCentre(const SceneIndex& index, const View& view, const Outline& outline,
                                    const std::optional<Section>& section);

/// The mean of the corners of the triangle that starts at `first`.
[[nodiscard]] inline Vec3 centreOfFace(const MeshData& mesh, std::uint32_t first) {
    return (mesh.corner(first) + mesh.corner(first + 1) + mesh.corner(first + 2)) / 3.0;
}

} // namespace lariat
