#pragma once

#include "core/spatial/scene_index.h"

namespace lariat {

/// `ray` in the space of a mesh, with the same parameter. `inverse` is that of `world`.
inline Ray inMeshSpace(const Ray& ray, const Affine& world, const Affine& inverse) {
    return {inverse.linear * (ray.origin - world.translation), inverse.linear * ray.direction, ray.start, ray.end};
}

/// Calls `visit(item, TriangleHit)` for each triangle of `object` that the ray meets, whatever its material.
/// `inverse` is that of the object's world transform. `visit` may shorten the ray.
template <class Visit>
void forEachTriangleAlong(const Scene& scene, NodeId object, const std::optional<Affine>& inverse, const Ray& ray,
                          const Visit& visit) {
    const Affine& world = scene.world(object);
    const Geometry& geometry = scene.geometry(object);
    const MeshData& data = geometry.data();
    // No ray meets a line or a point, which has no area.
    const auto triangleOf = [&](std::uint32_t item) {
        return geometry.hasLinesOrPoints() ? data.asTriangle(item) : data.triangle(item);
    };
    if (inverse) {
        Ray local = inMeshSpace(ray, world, *inverse);
        forEachHit(geometry.tree(), local, triangleOf, [&](std::uint32_t item, const TriangleHit& hit) {
            visit(item, hit);
            local.end = ray.end;
        });
        return;
    }

    // Without an inverse the ray cannot be carried into mesh space, but planes that meet along it can.
    const Vec3 across = perpendicularTo(ray.direction);
    const Plane first = Plane::through(ray.origin, across).before(world);
    const Plane second = Plane::through(ray.origin, glm::cross(ray.direction, across)).before(world);
    walkRegion(geometry.tree(), std::array{first, -first, second, -second}, [&](Bvh::Items items, Tests) {
        for (const std::uint32_t item : items) {
            if (const auto hit = intersect(ray, world * triangleOf(item))) {
                visit(item, *hit);
            }
        }
        return false;
    });
}

} // namespace lariat
