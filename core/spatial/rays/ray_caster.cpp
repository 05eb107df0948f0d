#include "core/spatial/rays/ray_caster.h"

namespace lariat {

Ray RayCaster::clipped(Ray ray) const {
    if (sides_) {
        for (const Plane& side : *sides_) {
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
    index_.walkRay(ray, objects_, [&](NodeId id) {
        if (const RayHit hit = hitObject(id, index_.scene().world(id).inverse(), ray)) {
            onHit(hit);
        }
    });
}

RayHit RayCaster::nearest(Ray ray) const {
    RayHit best;
    forEachHit(ray, [&](const RayHit& hit) { hit.offerTo(best, ray); });
    return best;
}

std::vector<RayHit> RayCaster::all(Ray ray) const {
    std::vector<RayHit> hits;
    forEachHit(ray, [&](const RayHit& hit) { hits.push_back(hit); });
    return hits;
}

RayHit RayCaster::hitObject(NodeId object, const std::optional<Affine>& inverse, Ray ray) const {
    const Scene& scene = index_.scene();
    RayHit best;
    forEachTriangleAlong(scene, object, inverse, ray, [&](std::uint32_t item, const TriangleHit& hit) {
        if (stopsAt(scene.mesh(object), item, hit.weights)) {
            RayHit{object, hit.t, item}.offerTo(best, ray);
        }
    });
    return best;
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
