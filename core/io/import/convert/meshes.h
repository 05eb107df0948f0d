#pragma once

#include "core/io/import/mend/mend.h"

#include <functional>

struct aiMesh;
struct aiScene;

namespace lariat::convert {

/// Takes a bone's space to that of the mesh's node. Nothing if there is no bone of that name.
using Pose = std::function<std::optional<Affine>(std::string_view bone)>;

/// Some of Assimp's meshes, to become one of the scene's.
struct MeshRecipe {
    std::string name;
    std::vector<const aiMesh*> pieces;
    Pose pose; ///< empty unless it is skinned
};

/// Whether any primitive is left of a mesh that `readWithAssimp` gave.
[[nodiscard]] bool hasPrimitives(const aiMesh& mesh);

/// Adds a mesh to `to` for each recipe, in order, and the materials that they use. Works on all cores.
void convertMeshes(const std::vector<MeshRecipe>& recipes, const aiScene& from, const Mended& mended,
                   const Source& source, SceneData& to);

} // namespace lariat::convert
