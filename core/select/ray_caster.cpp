#include "core/select/ray_caster.h"

#include "core/geometry/bvh_cast.h"
#include "core/geometry/bvh_walk.h"

namespace lariat {

Ray RayCaster::clipped(Ray ray) const {
    if (section_) {
        for (const Plane& side : planesOf(*section_)) {
            ray.clip(side);
        }
        // A face that lies in the section's side is part of what is left.
        ray.start -= RayHit::tieWidth(ray.start);
        ray.end += RayHit::tieWidth(ray.end);
    }
    return ray;
}

template <class OnHit>
void RayCaster::forEachHit(Ray& ray, const OnHit& onHit) const {
    ray = clipped(ray);
    if (!(ray.start <= ray.end)) {
        return;
    }
    for (const ObjectTree& tree : index_.trees()) {
        cast(*tree.bvh, ray, [&](Bvh::Items objects) {
            const NodeId id = objects.front();
            if (tree.current.contains(id) && objects_.contains(id)) {
                if (const auto t = hitObject(id, index_.scene().world(id).inverse(), ray)) {
                    onHit(RayHit{id, *t});
                }
            }
        });
    }
}

RayHit RayCaster::nearest(Ray ray) const {
    RayHit best;
    forEachHit(ray, [&](const RayHit& hit) {
        if (hit.covers(best)) {
            best = hit;
            ray.end = std::min(ray.end, hit.t + RayHit::tieWidth(hit.t));
        }
    });
    return best;
}

std::vector<RayHit> RayCaster::all(Ray ray) const {
    std::vector<RayHit> hits;
    forEachHit(ray, [&](const RayHit& hit) { hits.push_back(hit); });
    return hits;
}

std::optional<double> RayCaster::hitObject(NodeId object, const std::optional<Affine>& inverse, const Ray& ray) const {
    const Affine& world = index_.scene().world(object);
    if (!inverse) {
        return hitFlattened(object, ray);
    }
    const Mesh& mesh = index_.scene().mesh(object);
    const Geometry& geometry = *mesh.geometry;
    const MeshData& data = geometry.data();
    Ray local{inverse->linear * (ray.origin - world.translation), inverse->linear * ray.direction, ray.start, ray.end};
    std::optional<double> nearest;
    cast(geometry.tree(), local, [&](Bvh::Items items) {
        for (const std::uint32_t item : items) {
            if (geometry.hasLinesOrPoints() && geometry.kindOf(item) != Primitive::Triangles) {
                continue;
            }
            const auto hit = intersect(local, data.corner(item), data.corner(item + 1), data.corner(item + 2));
            if (hit && stopsAt(mesh, item, hit->weights)) {
                nearest = local.end = hit->t;
            }
        }
    });
    return nearest;
}

// Without an inverse the ray cannot be carried into mesh space, but planes that meet along it can.
std::optional<double> RayCaster::hitFlattened(NodeId object, Ray ray) const {
    const Affine& world = index_.scene().world(object);
    const Mesh& mesh = index_.scene().mesh(object);
    const MeshData& data = mesh.geometry->data();
    const Vec3 across = perpendicularTo(ray.direction);
    const Plane first = Plane::through(ray.origin, across).before(world);
    const Plane second = Plane::through(ray.origin, glm::cross(ray.direction, across)).before(world);
    std::optional<double> nearest;
    walk(mesh.geometry->tree(), std::array{first, -first, second, -second}, [&](Bvh::Items items, Tests) {
        for (const std::uint32_t item : items) {
            if (mesh.geometry->kindOf(item) != Primitive::Triangles) {
                continue;
            }
            const auto hit =
                intersect(ray, world * data.corner(item), world * data.corner(item + 1), world * data.corner(item + 2));
            if (hit && stopsAt(mesh, item, hit->weights)) {
                nearest = ray.end = hit->t;
            }
        }
        return false;
    });
    return nearest;
}

bool RayCaster::stopsAt(const Mesh& mesh, std::uint32_t item, const Vec3& weights) const {
    const MeshData& data = mesh.geometry->data();
    const std::size_t part = data.partAt(item);
    const Material& material = index_.scene().material(mesh.materials[part]);
    const bool vertexAlpha = mesh.geometry->hasVertexAlpha(part);
    if (glass_ == Glass::Passes && material.isGlass(vertexAlpha)) {
        return false;
    }
    if (!material.hasCutOuts(vertexAlpha)) {
        return true;
    }
    const Texture& texture = material.textures[Material::BaseColour];
    const auto& uvs = data.uvs[texture.uvSet];
    Vec2 uv(0.0);
    double alpha = 1;
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = data.indices[item + corner];
        uv += uvs.empty() ? Vec2(0.0) : Vec2(uvs[vertex]) * weights[corner];
        alpha -= vertexAlpha ? (1 - data.colours[vertex].a / 65535.0) * weights[corner] : 0;
    }
    return alpha * (texture.image ? texture.alphaAt(uv) : 1) >= material.cutOutBelow();
}

} // namespace lariat
