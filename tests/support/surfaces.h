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

/// Nothing unless all of the mesh closes by itself, without the bridges that a solid may have.
[[nodiscard]] std::optional<double> watertightVolume(const MeshData& mesh);

} // namespace lariat::test
