#include "core/mesh/fitted_box.h"

namespace lariat {
namespace {

/// The largest triangle of each of the few largest faces that look different ways.
std::vector<Triangle> leadingFaces(const MeshData& mesh) {
    constexpr std::size_t most = 3;
    std::vector<Triangle> faces;
    while (faces.size() < most) {
        std::optional<std::uint32_t> largest;
        double area = 0;
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            const Vec3 normal = mesh.faceNormal(first);
            const double own = glm::length(normal);
            const auto isParallel = [&](const Triangle& face) {
                return std::abs(glm::dot(face.normal(), normal)) > 0.999 * own;
            };
            if (own > area && std::ranges::none_of(faces, isParallel)) {
                largest = first;
                area = own;
            }
        });
        if (!largest) {
            break;
        }
        faces.push_back(mesh.triangle(*largest));
    }
    return faces;
}

/// Whether it has a vertex at each corner of `box`, which lies along `axes`.
bool hasCornersOf(const MeshData& mesh, const Box& box, const Mat3& axes) {
    return std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, [&](int corner) {
        const Vec3 place = axes * box.corner(corner);
        return std::ranges::any_of(mesh.positions, [&](const glm::vec3& position) {
            return glm::distance(Vec3(position), place) < 1e-4 * box.diagonal();
        });
    });
}

/// The share of the surface that is square to the mesh's own axes, and would not be to `axes`.
double shareGivenUpFor(const MeshData& mesh, const Mat3& axes) {
    const auto isSquare = [](const Vec3& normal) {
        return maxComponent(magnitudes(normal)) > (1 - 1e-6) * glm::length(normal);
    };
    double givenUp = 0;
    double all = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const Vec3 normal = mesh.faceNormal(first);
        givenUp += isSquare(normal) && !isSquare(normal * axes) ? glm::length(normal) : 0;
        all += glm::length(normal);
    });
    return givenUp / all;
}

} // namespace

Vec3 FittedBox::widthDepthHeight(const Mat3& linear) const {
    const Mat3 placed = linear * axes;
    const auto side = [&](int axis) { return glm::length(placed[axis % 3]) * size[axis % 3]; };
    const auto steepness = [&](int axis) { return std::abs(unitOr(placed[axis], Vec3(0.0)).y); };
    const int up = std::ranges::max({1, 2, 0}, {}, steepness);
    return {std::max(side(up + 1), side(up + 2)), std::min(side(up + 1), side(up + 2)), side(up)};
}

FittedBox fittedBoxOf(const Geometry& geometry) {
    const Vec3 own = geometry.bounds().size();
    const auto roomOf = [slack = 1e-4 * glm::length(own)](const Vec3& size) { // so that a sheet takes some too
        return (size.x + slack) * (size.y + slack) * (size.z + slack);
    };
    FittedBox best{.size = own};
    double least = 0.999 * roomOf(own);
    for (const Triangle& face : leadingFaces(geometry.data())) {
        for (int side = 0; side < 3; ++side) {
            const Vec3 along = glm::normalize(face[(side + 1) % 3] - face[side]);
            const Mat3 axes(along, face.normal(), glm::cross(along, face.normal()));
            Box box;
            for (const glm::vec3& position : geometry.data().positions) {
                box.add(Vec3(position) * axes);
            }
            // A pipe has a slightly smaller box along a facet. A stair has a far smaller one along its soffit, but
            // its treads are more of it than the plumb cuts are of a rafter.
            if (const double room = roomOf(box.size());
                room < least && (room < 0.6 * roomOf(own) || hasCornersOf(geometry.data(), box, axes)) &&
                shareGivenUpFor(geometry.data(), axes) < 1.0 / 6) {
                least = room;
                best = {axes, box.size()};
            }
        }
    }
    return best;
}

} // namespace lariat
