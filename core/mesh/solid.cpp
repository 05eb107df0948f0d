#include "core/mesh/solid.h"

#include "core/base/union_find.h"
#include "core/bvh/walk_ray.h"
#include "core/mesh/adjacency.h"
#include "core/mesh/shells.h"
#include "core/mesh/vertices.h"

#include <set>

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

/// By triangle, whether every edge of its connected surface has four triangles or more, as if each were there twice.
std::vector<bool> doubledAmong(std::span<const Corners> triangles) {
    EdgeUses uses;
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        if (const auto [a, b, c] = triangles[triangle]; a != b && b != c && c != a) {
            uses.addTriangle(triangles[triangle], triangle);
        }
    }
    UnionFind surfaces(triangles.size());
    uses.forEachEdge([&](std::span<const EdgeUse> edge) {
        std::ranges::for_each(edge, [&](const EdgeUse& use) { surfaces.join(edge[0].owner, use.owner); });
    });
    std::vector<std::size_t> fewest(triangles.size()); // by surface, of the triangles at an edge; 0 without edges
    uses.forEachEdge([&](std::span<const EdgeUse> edge) {
        std::size_t& own = fewest[surfaces.find(edge[0].owner)];
        own = own == 0 ? edge.size() : std::min(own, edge.size());
    });
    std::vector<bool> doubled(triangles.size());
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        doubled[triangle] = fewest[surfaces.find(triangle)] >= 4;
    }
    return doubled;
}

/// `firsts` without those of the `doubled` triangles that have the corners of an earlier one.
std::vector<std::uint32_t> withoutRepeats(std::span<const std::uint32_t> firsts, std::span<const Corners> triangles,
                                          const std::vector<bool>& doubled) {
    std::set<Corners> seen;
    std::vector<std::uint32_t> single;
    for (std::size_t triangle = 0; triangle < firsts.size(); ++triangle) {
        Corners corners = triangles[triangle];
        std::ranges::sort(corners);
        if (!doubled[triangle] || seen.insert(corners).second) {
            single.push_back(firsts[triangle]);
        }
    }
    return single;
}

/// As when each face has a back.
bool enclosesNothing(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    double enclosed = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        enclosed += glm::dot(mesh.corner(first) - geometry.bounds().centre(), mesh.faceNormal(first));
    });
    return std::abs(enclosed) < 1e-9 * std::pow(geometry.bounds().diagonal(), 3);
}

double volumeOf(const Shells& shells) {
    double volume = 0;
    for (const Shell& shell : shells.shells) {
        volume += shell.volume;
    }
    return volume;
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
    const std::vector<bool> doubled =
        shells.branches ? doubledAmong(std::span(shells.triangles).first(firsts.size())) : std::vector<bool>();
    const bool repeats = std::ranges::count(doubled, true) > 0;
    if (repeats) { // as from programs that write the back of each face too
        const bool isLost = enclosesNothing(geometry);
        firsts = withoutRepeats(firsts, shells.triangles, doubled);
        shells = close(isLost ? Winding::Lost : Winding::Given);
    } else if (shells.branches && shells.watertight) { // a body that is inside out takes from those that it touches
        if (Shells apart = close(Winding::ByBody); volumeOf(apart) > volumeOf(shells) * (1 + 1e-6)) {
            shells = std::move(apart);
        }
    }

    SolidInfo solid{.signs = {}, .bridges = bridgesOf(shells, firsts.size(), points), .volume = volumeOf(shells)};
    for (const Shell& shell : shells.shells) {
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
