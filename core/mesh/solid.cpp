#include "core/mesh/solid.h"

#include "core/bvh/walk_ray.h"
#include "core/mesh/shells.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

/// Nothing if the ray grazes an edge, which it might count twice.
std::optional<int> windingNumberAlong(const Ray& ray, const Geometry& geometry) {
    const SolidInfo& solid = geometry.solid();
    int winding = 0;
    bool grazes = false;
    const auto count = [&](int sign, const TriangleHit& hit) {
        grazes = grazes || (sign != 0 && maxComponent(-hit.weights) > -1e-8);
        winding += hit.fromBehind ? sign : -sign;
    };
    forEachHit(
        geometry.tree(), ray, [&](std::uint32_t item) { return geometry.data().asTriangle(item); },
        [&](std::uint32_t item, const TriangleHit& hit) { count(solid.signs[item], hit); });
    if (solid.bridges) {
        forEachHit(
            solid.bridges->tree(), ray, [&](std::uint32_t item) { return solid.bridges->data().triangle(item); },
            [&](std::uint32_t, const TriangleHit& hit) { count(1, hit); });
    }
    return grazes ? std::nullopt : std::optional(winding);
}

/// The triangles of `shells` from `first` on, facing out.
GeometryPtr bridgesOf(const Shells& shells, std::size_t first, std::span<const Vec3> points) {
    MeshData mesh;
    for (std::size_t triangle = first; triangle < shells.triangles.size(); ++triangle) {
        const auto [a, b, c] = shells.triangles[triangle];
        for (const std::uint32_t point : shells.reversed[triangle] ? Corners{a, c, b} : Corners{a, b, c}) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.emplace_back(points[point]);
        }
    }
    return mesh.closePart(Primitive::Triangles) ? makeGeometry(std::move(mesh)) : nullptr;
}

} // namespace

double areaOf(const MeshData& mesh, const Mat3& linear) {
    const Mat3 normalMatrix = Affine{linear}.normalMatrix();
    double twice = 0;
    forEachTriangle(
        mesh, [&](std::size_t, std::uint32_t first) { twice += glm::length(normalMatrix * mesh.faceNormal(first)); });
    return twice / 2;
}

SolidInfo findSolid(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const std::vector<std::uint32_t> pointOf = pointsOfCorners(mesh);
    std::vector<Vec3> points(mesh.positions.size(), Vec3(0.0));
    for (std::size_t corner = 0; corner < pointOf.size(); ++corner) {
        points[pointOf[corner]] = mesh.corner(corner);
    }
    std::vector<std::uint32_t> firsts;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) { firsts.push_back(first); });
    const auto cornersOf = [&](std::uint32_t first) {
        return Corners{pointOf[first], pointOf[first + 1], pointOf[first + 2]};
    };
    const auto close = [&](Winding winding) {
        std::vector<Corners> triangles(firsts.size());
        std::ranges::transform(firsts, triangles.begin(), cornersOf);
        return findShells(points, std::move(triangles), geometry.rounding() / 2, Gaps::Bridge, winding);
    };

    Shells shells = close(Winding::Given);
    const bool repeats = shells.doubled;
    if (repeats) { // as from programs that write the back of each face too
        const auto sortedCornersOf = [&](std::uint32_t first) {
            Corners corners = cornersOf(first);
            std::ranges::sort(corners);
            return corners;
        };
        double enclosed = 0;
        for (const std::uint32_t first : firsts) {
            enclosed += glm::dot(mesh.corner(first) - geometry.bounds().centre(), mesh.faceNormal(first));
        }
        const bool cancels = std::abs(enclosed) < 1e-9 * std::pow(geometry.bounds().diagonal(), 3);
        std::ranges::stable_sort(firsts, {}, sortedCornersOf);
        firsts.erase(std::ranges::unique(firsts, {}, sortedCornersOf).begin(), firsts.end());
        shells = close(cancels ? Winding::Lost : Winding::Given);
    }

    SolidInfo solid{{}, bridgesOf(shells, firsts.size(), points)};
    for (const Shell& shell : shells.shells) {
        solid.volume += shell.volume;
        if (shell.volume != 0) {
            solid.shells.push_back(shell.bounds);
        }
        solid.openArea += shell.open ? shell.area : 0;
    }
    if (!(solid.volume > 0)) {
        return {};
    }
    solid.watertight = shells.watertight;
    solid.branches = shells.branches;
    solid.repeats = repeats;
    solid.signs.resize(mesh.indices.size());
    for (std::size_t triangle = 0; triangle < firsts.size(); ++triangle) {
        if (shells.shells[shells.shellOf[triangle]].volume != 0) {
            solid.signs[firsts[triangle]] = shells.reversed[triangle] ? -1 : 1;
        }
    }
    return solid;
}

std::optional<PlacedSolid> PlacedSolid::of(const Geometry& geometry, const Affine& place) {
    const std::optional<Affine> toMesh = place.inverse();
    return toMesh && geometry.solid().exists() ? std::optional(PlacedSolid(geometry, *toMesh)) : std::nullopt;
}

bool PlacedSolid::contains(const Vec3& point) const {
    const Vec3 inMesh = toMesh_ * point;
    if (!geometry_->bounds().contains(inMesh)) {
        return false;
    }
    int votes = 0; // two rays must agree, since one can slip through a T-junction
    for (const Vec3& direction : skewDirections) {
        const std::optional<int> winding = windingNumberAlong({inMesh, direction}, *geometry_);
        if (winding && (*winding <= 0 || ++votes == 2)) {
            return *winding > 0;
        }
    }
    return votes > 0;
}

std::array<Plane, 6> PlacedSolid::sides() const {
    std::array<Plane, 6> planes = planesOf(geometry_->bounds());
    for (Plane& plane : planes) {
        plane = plane.before(toMesh_);
        plane = plane * (1 / glm::length(plane.normal));
    }
    return planes;
}

} // namespace lariat
