#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/gltf/components.h"

namespace lariat::gltf {

/// An object that waits for its mesh.
struct MeshUse {
    NodeId object;
    std::uint32_t mesh; ///< the file's
    std::uint32_t node; ///< the file's, if it has a skin or morph weights; else `none`
};

/// Reads the meshes that `uses` name, each once for each pose, and gives them and their skins to their objects.
/// `placed` holds what each of the file's nodes became, or `none`.
void readMeshes(File& file, std::span<const MeshUse> uses, std::span<const NodeId> placed, const AssetPtr& asset,
                SceneBuilder& scene);

/// What the file's nodes became.
struct Tree {
    std::vector<NodeId> placed; ///< for each of them; `none` if it is not in the scene
    std::vector<MeshUse> uses;
};

/// Adds the nodes of `chosen`, one of the file's scenes, as yet without their meshes. If that is lacking, it adds all
/// nodes, or else a node for each mesh.
[[nodiscard]] Tree readNodes(File& file, const Json& chosen, const ComponentReader& components, SceneBuilder& scene);

} // namespace lariat::gltf
