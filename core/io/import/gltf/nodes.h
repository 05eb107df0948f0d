#pragma once

#include "core/io/import/gltf/meshes.h"

namespace lariat::gltf {

/// What the file's nodes became.
struct Tree {
    std::vector<NodeId> placed; ///< for each of them; `none` if it is not in the scene
    std::vector<MeshUse> uses;
};

/// Adds the nodes of `chosen`, one of the file's scenes, as yet without their meshes. If that is lacking, it adds all
/// nodes, or else a node for each mesh.
[[nodiscard]] Tree readNodes(File& file, const Json& chosen, SceneBuilder& scene);

} // namespace lariat::gltf
