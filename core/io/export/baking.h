#pragma once

// What the formats without transforms have in common.
#include "core/scene/scene_data.h"

namespace lariat {

/// The vertices of the triangle at `indices[first]`, wound so that it still faces out after a mirror.
inline glm::uvec3 wound(const MeshData& mesh, std::size_t first, bool mirrored) {
    return {mesh.indices[first], mesh.indices[first + (mirrored ? 2 : 1)], mesh.indices[first + (mirrored ? 1 : 2)]};
}

inline glm::vec3 bakedNormal(const Mat3& normalMatrix, const glm::vec3& normal) {
    return unitOr(normalMatrix * Vec3(normal), normal);
}

/// Linear RGBA from 0 to 1; white if the mesh has no colours.
inline glm::vec4 vertexColour(const MeshData& mesh, std::size_t vertex) {
    return mesh.colours.empty() ? glm::vec4(1) : glm::vec4(mesh.colours[vertex]) / 65535.0F;
}

} // namespace lariat
