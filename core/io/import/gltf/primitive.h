#pragma once

#include "core/io/import/gltf/file.h"
#include "core/mesh/mesh_data.h"

namespace lariat::gltf {

/// Which of the file's sets of texture coordinates become a mesh's two.
using UvSources = std::array<std::size_t, 2>;

/// What moves a mesh's vertices from where they are stored to where they stand.
struct Pose {
    std::vector<double> weights; ///< of its morph targets
    std::vector<Affine> joints;  ///< as `SkinBinding::poses`
};

/// One primitive as a mesh of one part, or of none if it draws nothing. Its indices and values are as yet unchecked.
/// Any thread may call this.
[[nodiscard]] MeshData readPrimitive(File& file, const Json& primitive, const UvSources& uvSources, const Pose& pose);

} // namespace lariat::gltf
