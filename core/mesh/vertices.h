#pragma once

#include "core/mesh/mesh_data.h"

namespace lariat {

/// A mesh of one part: the primitives that `indices` names in `mesh`, with only the vertices they use.
[[nodiscard]] MeshData extractPrimitives(const MeshData& mesh, Primitive kind, std::span<const std::uint32_t> indices);

/// Adds `other`'s parts after those of `mesh`. An attribute that only one of them has is filled in for the other.
void append(MeshData& mesh, MeshData other);

/// Gives `mesh` the carried attributes that only `other` has, with zeros, and a layout that suits the values of both.
void fillCarried(MeshData& mesh, const MeshData& other);

void dropUnusedVertices(MeshData& mesh);

/// Joins vertices that are equal in every attribute, and drops unused ones.
void weld(MeshData& mesh);

/// For each of the indices, a number that it shares with those whose vertices are at the same position. These are
/// below the number of vertices.
[[nodiscard]] std::vector<std::uint32_t> pointsOfCorners(const MeshData& mesh);

/// A tangent lies in the surface, so it turns as an edge does. A mirror changes its sign.
[[nodiscard]] glm::vec4 transformedTangent(const glm::vec4& tangent, const Affine& by);

/// Moves the vertices. Under a mirror the triangles are rewound, so that they keep facing out. The mesh must not
/// deform.
void transform(MeshData& mesh, const Affine& by);

inline constexpr double defaultSmoothingAngle = 40;

/// Replaces the normals: smooth across faces that meet at under `degrees`, sharp elsewhere.
/// Vertices on sharp edges are split; the primitives keep their order.
void computeNormals(MeshData& mesh, double degrees = defaultSmoothingAngle);

} // namespace lariat
