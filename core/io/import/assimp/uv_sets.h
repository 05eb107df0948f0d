#pragma once

#include <assimp/mesh.h>

namespace lariat::assimp {

/// The mesh's set of texture coordinates at that place, or null. Assimp 6 leaves gaps between them, which do not count.
[[nodiscard]] inline const aiVector3D* uvSetOf(const aiMesh& mesh, unsigned place) {
    for (const aiVector3D* set : mesh.mTextureCoords) {
        if (set != nullptr && place == 0) {
            return set;
        }
        place -= set != nullptr ? 1 : 0;
    }
    return nullptr;
}

} // namespace lariat::assimp
