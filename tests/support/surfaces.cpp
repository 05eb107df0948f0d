#include "tests/support/surfaces.h"

#include "core/mesh/solid.h"

namespace lariat::test {
namespace {

constexpr double tau = 2 * std::numbers::pi;

/// The triangles of `at(u, v)` over the unit square.
template <class At>
MeshData surface(int columns, int rows, const At& at) {
    MeshData mesh;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto a = static_cast<std::uint32_t>(mesh.positions.size());
            const std::uint32_t c = a + columns + 1;
            mesh.positions.emplace_back(at(1.0 * column / columns, 1.0 * row / rows));
            if (row < rows && column < columns) {
                mesh.indices.insert(mesh.indices.end(), {a, a + 1, c + 1, a, c + 1, c});
            }
        }
    }
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

Vec3 aroundZ(double reach, double angle, double z) {
    return {reach * std::cos(angle), reach * std::sin(angle), z};
}

} // namespace

MeshData ringMesh(double radius, double tube, int columns, int rows, double sweep) {
    return surface(columns, rows, [&](double u, double v) {
        return aroundZ(radius + tube * std::cos(v * tau), u * sweep, tube * std::sin(v * tau));
    });
}

MeshData pipeMesh(double radius, double length, int columns, int rows) {
    return surface(columns, rows, [&](double u, double v) { return aroundZ(radius, u * tau, (v - 0.5) * length); });
}

MeshData ballMesh(double radius, int columns, int rows) {
    return surface(columns, rows, [&](double u, double v) {
        return aroundZ(radius * std::sin(v * tau / 2), u * tau, -radius * std::cos(v * tau / 2));
    });
}

MeshData sheetMesh(double side, int columns, int rows) {
    return surface(columns, rows, [&](double u, double v) { return Vec3(u - 0.5, v - 0.5, 0) * side; });
}

MeshData coneMesh(std::uint32_t sides) {
    MeshData mesh;
    mesh.positions = {{0, 1, 0}, {0, 0, 0}};
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const std::uint32_t next = 2 + (side + 1) % sides;
        mesh.positions.emplace_back(std::cos(angle), 0, std::sin(angle));
        mesh.indices.insert(mesh.indices.end(), {0, next, 2 + side, 1, 2 + side, next});
    }
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

std::optional<double> watertightVolume(const MeshData& mesh) {
    const Geometry geometry(mesh);
    return geometry.solid().watertight ? geometry.volume() : std::nullopt;
}

} // namespace lariat::test
