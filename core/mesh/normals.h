#pragma once

#include "core/mesh/mesh_data.h"

namespace lariat {

inline constexpr double defaultSmoothingAngle = 40;

/// Replaces the normals: smooth across faces that meet at under `degrees`, sharp elsewhere.
/// Vertices on sharp edges are split; the primitives keep their order.
void computeNormals(MeshData& mesh, double degrees = defaultSmoothingAngle);

} // namespace lariat
