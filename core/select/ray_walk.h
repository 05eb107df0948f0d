#pragma once

#include "core/geometry/bvh_cast.h"
#include "core/geometry/bvh_walk.h"
#include "core/scene/scene_index.h"

namespace lariat {

// The two levels of every search along a ray. `visit` may shorten the ray, and the search then ends sooner.

/// Calls `visit(NodeId)` for each of `objects` whose box the ray meets, roughly nearest first.
template <class Visit>
void forEachObjectAlong(const SceneIndex& index, const NodeSet& objects, const Ray& ray, const Visit& visit) {
    for (const ObjectTree& tree : index.trees()) {
        cast(*tree.bvh, ray, [&](Bvh::Items leaf) {
            if (tree.current.contains(leaf.front()) && objects.contains(leaf.front())) {
                visit(leaf.front());
            }
        });
    }
}

/// `ray` in the space of a mesh, with the same parameter. `inverse` is that of `world`.
inline Ray inMeshSpace(const Ray& ray, const Affine& world, const Affine& inverse) {
    return {inverse.linear * (ray.origin - world.translation), inverse.linear * ray.direction, ray.start, ray.end};
}

/// Calls `visit(item, TriangleHit)` for each triangle of `object` that the ray meets, whatever its material.
/// `inverse` is that of the object's world transform.
template <class Visit>
void forEachTriangleAlong(const Scene& scene, NodeId object, const std::optional<Affine>& inverse, const Ray& ray,
                          const Visit& visit) {
    const Affine& world = scene.world(object);
    const Geometry& geometry = scene.geometry(object);
    const MeshData& data = geometry.data();
    const auto isTriangle = [&](std::uint32_t item) {
        return !geometry.hasLinesOrPoints() || geometry.kindOf(item) == Primitive::Triangles;
    };
    if (inverse) {
        Ray local = inMeshSpace(ray, world, *inverse);
        cast(geometry.tree(), local, [&](Bvh::Items items) {
            for (const std::uint32_t item : items) {
                if (!isTriangle(item)) {
                    continue;
                }
                if (const auto hit =
                        intersect(local, data.corner(item), data.corner(item + 1), data.corner(item + 2))) {
                    visit(item, *hit);
                    local.end = ray.end;
                }
            }
        });
        return;
    }

    // Without an inverse the ray cannot be carried into mesh space, but planes that meet along it can.
    const Vec3 across = perpendicularTo(ray.direction);
    const Plane first = Plane::through(ray.origin, across).before(world);
    const Plane second = Plane::through(ray.origin, glm::cross(ray.direction, across)).before(world);
    const auto corner = [&](std::uint32_t index) { return world * data.corner(index); };
    walk(geometry.tree(), std::array{first, -first, second, -second}, [&](Bvh::Items items, Tests) {
        for (const std::uint32_t item : items) {
            if (!isTriangle(item)) {
                continue;
            }
            if (const auto hit = intersect(ray, corner(item), corner(item + 1), corner(item + 2))) {
                visit(item, *hit);
            }
        }
        return false;
    });
}

} // namespace lariat
