#pragma once

#include "core/mesh/mesh_data.h"

#include <numbers>

namespace lariat::test {

// Round shapes about the z axis. Each is a grid of `columns` by `rows` pairs of triangles, without normals.

/// A torus, or the part of it that `sweep` covers, in radians.
[[nodiscard]] MeshData ringMesh(double radius, double tube, int columns = 24, int rows = 8,
                                double sweep = 2 * std::numbers::pi);
[[nodiscard]] MeshData pipeMesh(double radius, double length, int columns = 16, int rows = 4);
[[nodiscard]] MeshData ballMesh(double radius, int columns = 16, int rows = 10);
/// A flat square about the origin.
[[nodiscard]] MeshData sheetMesh(double side, int columns = 1, int rows = 1);

/// Two fans of `sides` triangles each, about the y axis: a base of radius 1, and a tip 1 above it.
[[nodiscard]] MeshData coneMesh(std::uint32_t sides);

/// The signed solid angle of a triangle about the origin (Van Oosterom and Strackee, 1983). Those of a closed surface
/// add up to 4 pi times its winding number.
[[nodiscard]] inline double solidAngleOf(Vec3 a, Vec3 b, Vec3 c) {
    a = glm::normalize(a);
    b = glm::normalize(b);
    c = glm::normalize(c);
    return 2 * std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
}

/// The sum of the cones from the origin: positive for a closed surface that faces out.
[[nodiscard]] inline double signedVolumeOf(const MeshData& mesh) {
    double volume = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        volume += glm::dot(mesh.corner(first), mesh.faceNormal(first)) / 6;
    });
    return volume;
}

/// Nothing unless all of the mesh closes by itself, without the bridges that a solid may have.
[[nodiscard]] std::optional<double> watertightVolume(const MeshData& mesh);

} // namespace lariat::test
