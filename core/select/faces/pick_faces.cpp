#include "core/select/faces/pick_faces.h"

#include "core/select/faces/face_frustum.h"
#include "core/select/pick.h"
#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/region/volume.h"
#include "core/spatial/section/caps.h"

namespace lariat {
namespace {

std::optional<FaceHit> faceNearestTo(const SceneIndex& index, const PointQuery& query, const NodeSet& objects) {
    const Scene& scene = index.scene();
    const Outline around(Rectangle{query.point - query.tolerance, query.point + query.tolerance}, query.view.screen());
    const Volume volume(query.view, around, query.section);
    const FaceSet nearby = facesInFrustum(index, query.view, around, {.section = query.section}).within(objects);
    std::optional<FaceHit> best;
    Approach least{query.tolerance};
    for (const auto& [object, faces] : nearby.entries()) {
        const MeshData& mesh = scene.geometry(object).data();
        const Affine& world = scene.world(object);
        for (const FaceId face : faces.ids()) {
            ConvexPolygon triangle(world * mesh.triangle(firstIndexOf(mesh, face)));
            volume.clip(triangle, volume.tests());
            const Approach own = approachOutline(query.view, triangle, query.point);
            const bool asNear = std::abs(own.pixels - least.pixels) <= 1e-6;
            if (asNear ? own.depth < least.depth : own.pixels < least.pixels) {
                least = own;
                best = {object, face};
            }
        }
    }
    return best;
}

} // namespace

std::optional<FaceHit> pickFace(const SceneIndex& index, const PointQuery& query, const NodeSet& objects) {
    if (!query.view.screen().contains(query.point) ||
        CapCaster::under(index, objects, query).seen(query.view.ray(query.point))) {
        return std::nullopt;
    }
    if (const RayHit hit = RayCaster(index, objects, query.section).nearest(query.view.ray(query.point))) {
        return FaceHit{hit.object, faceAt(hit.item)};
    }
    return query.tolerance > 0 ? faceNearestTo(index, query, objects) : std::nullopt;
}

} // namespace lariat
