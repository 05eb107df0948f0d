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

struct RayHit {
    NodeId object = none;
    double t = infinity;       ///< the ray's parameter
    std::uint32_t item = none; ///< the place of the triangle's first index, if it is on one

    explicit operator bool() const { return object != none; }
    /// Whether this one covers `other`: it is nearer, or as near within rounding and has the lower id or item.
    [[nodiscard]] bool covers(const RayHit& other) const {
        return std::abs(t - other.t) <= tieWidth(t) ? std::pair(object, item) < std::pair(other.object, other.item)
                                                    : t < other.t;
    }
    /// Takes the place of `nearest` if it covers that, and then ends `ray` where nothing more can cover it.
    void offerTo(RayHit& nearest, Ray& ray) const {
        if (*this && covers(nearest)) {
            nearest = *this;
            ray.end = std::min(ray.end, t + tieWidth(t));
        }
    }
    static double tieWidth(double t) { return std::abs(t) * 1e-9; }
};

/// Casts rays at the triangles of some objects. Rays pass through cut-outs. Any number of threads may share one.
class RayCaster {
public:
    enum class Glass { Stops, Passes };

    /// `index` and `objects` must outlive the caster.
    RayCaster(const SceneIndex& index, const NodeSet& objects, const std::optional<Section>& section = {},
              Glass glass = Glass::Stops)
        : index_(index), objects_(objects), sides_(section ? std::optional(section->sides()) : std::nullopt),
          glass_(glass) {}

    [[nodiscard]] RayHit nearest(Ray ray) const;
    /// The nearest hit on each object, in no order.
    [[nodiscard]] std::vector<RayHit> all(Ray ray) const;

    // For a caller that finds the objects itself, and sends many rays at each.

    /// The part of `ray` within the section. Its start may be past its end.
    [[nodiscard]] Ray clipped(Ray ray) const;
    /// The nearest hit on `object`. `inverse` is that of its world transform.
    [[nodiscard]] RayHit hitObject(NodeId object, const std::optional<Affine>& inverse, Ray ray) const;
    /// Whether a ray ends at the point of a triangle that has these weights of its corners.
    [[nodiscard]] bool stopsAt(const Mesh& mesh, std::uint32_t item, const Vec3& weights) const;

private:
    template <class OnHit>
    void forEachHit(Ray& ray, const OnHit& onHit) const;

    const SceneIndex& index_;
    const NodeSet& objects_;
    std::optional<std::array<Plane, 6>> sides_; ///< of the section
    Glass glass_;
};

} // namespace lariat
