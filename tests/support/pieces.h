#pragma once

#include "core/mesh/vertices.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <set>

namespace lariat::test {

inline MeshData moved(MeshData mesh, const Affine& by) {
    transform(mesh, by);
    return mesh;
}

inline MeshData moved(MeshData mesh, const Vec3& by) {
    return moved(std::move(mesh), Affine::translate(by));
}

inline MeshData joined(MeshData mesh, MeshData other) {
    append(mesh, std::move(other));
    return mesh;
}

inline MeshData insideOut(MeshData mesh) {
    std::ranges::reverse(mesh.indices);
    return mesh;
}

/// Each corner is a vertex of its own.
inline MeshData looseMesh(Primitive kind, std::span<const Vec3> corners) {
    MeshData mesh;
    for (const Vec3& corner : corners) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.emplace_back(corner);
    }
    mesh.closePart(kind);
    return mesh;
}

/// Along the z axis, about the origin.
inline MeshData wireMesh(double length, int segments) {
    std::vector<Vec3> ends;
    for (int i = 0; i < 2 * segments; ++i) {
        const int stop = (i + 1) / 2;
        ends.emplace_back(0, 0, length * stop / segments - length / 2);
    }
    return looseMesh(Primitive::Lines, ends);
}

/// What a closed profile of (radius, z) sweeps about the z axis.
inline MeshData turnedMesh(const std::vector<Vec2>& profile, int columns) {
    const auto at = [&](std::size_t stop, int column) {
        const Vec2& point = profile[stop % profile.size()];
        const double angle = 2 * std::numbers::pi * (column % columns) / columns;
        return Vec3(point.x * std::cos(angle), point.x * std::sin(angle), point.y) + 0.0;
    };
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < profile.size(); ++i) {
        for (int j = 0; j < columns; ++j) {
            corners.insert(corners.end(),
                           {at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i + 1, j)});
        }
    }
    return looseMesh(Primitive::Triangles, corners);
}

/// A solid tube about the z axis; without a bore, a rod.
inline MeshData tubeMesh(double bore, double radius, double length, int columns) {
    return turnedMesh({{bore, -length / 2}, {radius, -length / 2}, {radius, length / 2}, {bore, length / 2}}, columns);
}

using Cells = std::set<std::array<int, 3>>;

/// The skin of some cubes of side one. Each face is divided at random, which leaves T-junctions.
inline MeshData skinOf(const Cells& cells, Random& random) {
    MeshData skin;
    for (const auto& cell : cells) {
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const int sign = side % 2 == 0 ? -1 : 1;
            std::array beyond = cell;
            beyond[axis] += sign;
            if (!cells.contains(beyond)) {
                const Vec3 out = unitAxis(axis) * static_cast<double>(sign);
                const Vec3 along = unitAxis((axis + 1) % 3);
                const Affine place{{along, glm::cross(out, along), out}, Vec3(cell[0], cell[1], cell[2]) + out / 2.0};
                append(skin, moved(sheetMesh(1, 1 << random.below(2)), place));
            }
        }
    }
    return skin;
}

} // namespace lariat::test
