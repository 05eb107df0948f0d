#pragma once

#include "core/mesh/mesh_data.h"

namespace lariat {

/// Moves the vertices by the weights of their morph targets, and then by linear blend skinning, as glTF defines both.
/// `joints` are what each does to a vertex, and may be none. The carried attributes stay as they are.
void applyPose(MeshData& mesh, std::span<const Affine> joints);

} // namespace lariat
