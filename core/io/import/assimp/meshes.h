#pragma once

#include "core/io/import/builder/built_mesh.h"

#include <functional>

struct aiMesh;

namespace lariat::assimp {

/// Some of Assimp's meshes, to become one of the scene's.
struct MeshRecipe {
    struct Piece {
        const aiMesh* mesh;
        MaterialId material;
    };

    std::string name;
    std::vector<Piece> pieces;
    /// Takes a bone's space to that of the mesh's node, or gives nothing if there is no bone of that name.
    /// Empty unless the mesh is skinned.
    std::function<std::optional<Affine>(std::string_view bone)> pose;
};

/// What Assimp's values mean in the format at hand.
struct Conventions {
    bool isGltf = false;      ///< colours are linear, and morph targets have the weights that are in use
    bool trustNormals = true; ///< an STL's are those of its facets, and often wrong
};

/// Works on any thread.
[[nodiscard]] BuiltMesh convertMesh(const MeshRecipe& recipe, const Conventions& conventions);

} // namespace lariat::assimp
