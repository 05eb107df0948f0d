#include "core/spatial/visibility/obstacles.h"

#include "core/scene/measure.h"

namespace lariat {

bool Obstacles::block(const Sightline& line) {
    if (lastInTheWay_ != none && blocks(lastInTheWay_, lastInverse_, line)) {
        return true;
    }
    Ray ray{line.target, line.toViewer, 0, line.distance};
    bool blocked = false;
    index_.walkRay(ray, objects_, [&](NodeId id) {
        if (blocked || id == lastInTheWay_) {
            return;
        }
        if (const auto inverse = index_.scene().world(id).inverse(); blocks(id, inverse, line)) {
            blocked = true;
            lastInTheWay_ = id;
            lastInverse_ = inverse;
            ray.end = -infinity;
        }
    });
    return blocked;
}

std::span<const RayHit> Obstacles::seenAlong(const Sightline& line) {
    const Scene& scene = index_.scene();
    Ray ray{line.target, -line.toViewer, -line.distance, infinity};
    hits_.clear();
    std::optional<RayHit> nearest; // of those that are opaque
    index_.walkRay(ray, objects_, [&](NodeId id) {
        forEachTriangleAlong(scene, id, scene.world(id).inverse(), ray,
                             [&](std::uint32_t item, const TriangleHit& hit) {
                                 hits_.push_back({id, hit.t, item});
                                 if (isOpaque(id, item, line.toViewer)) {
                                     ray.end = std::min(ray.end, hit.t + roundingOf(id));
                                     nearest = !nearest || hit.t < nearest->t ? hits_.back() : nearest;
                                 }
                             });
    });
    std::erase_if(hits_, [&](const RayHit& hit) { return hit.t > ray.end; });
    if (nearest && hits_.size() > 1) { // what lies on it is seen too, but not what only has an edge with it
        const auto normalOf = [&](const RayHit& hit) {
            return (scene.world(hit.object) * scene.geometry(hit.object).data().triangle(hit.item)).normal();
        };
        std::erase_if(hits_, [&](const RayHit& hit) {
            return hit.t > nearest->t && std::abs(glm::dot(normalOf(hit), normalOf(*nearest))) < 0.9;
        });
    }
    return hits_;
}

bool Obstacles::isOpaque(NodeId object, std::uint32_t item, const Vec3& toViewer) const {
    const Mesh& mesh = index_.scene().mesh(object);
    const std::size_t part = mesh.geometry->data().partAt(item);
    const Material& material = index_.scene().material(mesh.materials[part]);
    if (backs_ == Backs::HideNothing && material.sides == Sides::One) {
        const Vec3 front = index_.scene().world(object).normalMatrix() * mesh.geometry->data().faceNormal(item);
        if (glm::dot(front, toViewer) < 0) {
            return false;
        }
    }
    const bool vertexAlpha = mesh.geometry->hasVertexAlpha(part);
    return !material.isGlass(vertexAlpha) && !material.hasCutOuts(vertexAlpha);
}

/// How far the object's surface may lie from where it was meant to, after a few conversions.
double Obstacles::roundingOf(NodeId object) const {
    return 16 * placedMesh(index_.scene(), object).rounding();
}

bool Obstacles::blocks(NodeId object, const std::optional<Affine>& inverse, const Sightline& line) const {
    Ray ray{line.target, line.toViewer, 0, line.distance};
    bool blocked = false;
    forEachTriangleAlong(index_.scene(), object, inverse, ray, [&](std::uint32_t item, const TriangleHit& hit) {
        if (!blocked && hit.t > roundingOf(object) && isOpaque(object, item, line.toViewer)) {
            blocked = true;
            ray.end = -infinity;
        }
    });
    return blocked;
}

} // namespace lariat
