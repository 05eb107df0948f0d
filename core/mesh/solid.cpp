#include "core/mesh/solid.h"

#include "core/mesh/shells.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

/// Keeps one of the triangles that have the same corners, in whatever order.
void dropTwins(std::vector<Corners>& triangles) {
    const auto sorted = [](Corners corners) {
        std::ranges::sort(corners);
        return corners;
    };
    std::ranges::stable_sort(triangles, {}, sorted);
    triangles.erase(std::ranges::unique(triangles, {}, sorted).begin(), triangles.end());
}

} // namespace

double areaOf(const MeshData& mesh, const Mat3& linear) {
    const Mat3 normalMatrix = Affine{linear}.normalMatrix();
    double twice = 0;
    forEachTriangle(
        mesh, [&](std::size_t, std::uint32_t first) { twice += glm::length(normalMatrix * mesh.faceNormal(first)); });
    return twice / 2;
}

std::optional<double> volumeOf(const MeshData& mesh) {
    const std::vector<std::uint32_t> numbers = numberByPosition(mesh.positions);
    std::vector<Vec3> points(numbers.size(), Vec3(0.0));
    Box bounds;
    for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
        points[numbers[vertex]] = mesh.positions[vertex];
        bounds.add(points[numbers[vertex]]);
    }
    std::vector<Corners> triangles;
    triangles.reserve(mesh.indices.size() / 3);
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const std::uint32_t* corners = &mesh.indices[first];
        triangles.push_back({numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]});
    });
    if (triangles.empty()) {
        return std::nullopt;
    }
    const double rounding = bounds.magnitude() * std::numeric_limits<float>::epsilon() / 2;
    Shells shells = findShells(points, triangles, rounding);
    if (shells.doubled) { // as from programs that write the back of each face too
        dropTwins(triangles);
        shells = findShells(points, triangles, rounding);
    }
    return shells.closed && shells.volume > 0 ? std::optional(shells.volume) : std::nullopt;
}

double Measures::area(const Mat3& linear) const {
    const Mat3 metric = glm::transpose(linear) * linear;
    const Mat3 uneven = metric - Mat3(metric[0][0]);
    const double most = maxComponent(magnitudes(uneven[0]) + magnitudes(uneven[1]) + magnitudes(uneven[2]));
    return most <= 1e-9 * metric[0][0] ? area_ * metric[0][0] : areaOf(*mesh_, linear);
}

std::optional<double> Measures::volume(const Mat3& linear) const {
    const double scale = std::abs(glm::determinant(linear));
    return volume_ && Affine{linear}.inverse() ? std::optional(*volume_ * scale) : std::nullopt;
}

} // namespace lariat
