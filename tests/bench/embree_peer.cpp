#include "tests/bench/peers.h"

#ifdef LARIAT_EMBREE
#include <embree3/rtcore.h>

namespace lariat::bench {
namespace {

void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

RTCScene convert(RTCDevice device, const MeshData& mesh) {
    RTCGeometry triangles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices =
        rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, mesh.positions.size());
    void* indices =
        rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.indices.size() / 3);
    std::ranges::copy(mesh.positions, static_cast<glm::vec3*>(vertices));
    std::ranges::copy(mesh.indices, static_cast<std::uint32_t*>(indices));
    RTCScene scene = rtcNewScene(device);
    attach(scene, triangles, 0);
    rtcCommitScene(scene);
    return scene;
}

} // namespace

RayPeer embree(const Scene& scene) {
    RTCDevice device = rtcNewDevice(nullptr);
    const std::shared_ptr<RTCSceneTy> world(rtcNewScene(device), rtcReleaseScene);
    std::vector<RTCScene> meshes;
    for (const Mesh& mesh : scene.data().meshes) {
        meshes.push_back(convert(device, mesh.geometry->data()));
    }
    for (const NodeId id : scene.objects()) {
        const Affine& place = scene.world(id);
        const glm::mat4x3 matrix(place.linear[0], place.linear[1], place.linear[2], place.translation);
        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, meshes[scene.meshId(id)]);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &matrix);
        attach(world.get(), instance, id);
    }
    rtcCommitScene(world.get());
    std::ranges::for_each(meshes, rtcReleaseScene);
    rtcReleaseDevice(device);

    return [world](const Ray& ray) {
        const glm::vec3 origin(ray.origin);
        const glm::vec3 direction(ray.direction);
        const glm::vec2 range(ray.start, ray.end);
        RTCRayHit query{
            {origin.x, origin.y, origin.z, range.x, direction.x, direction.y, direction.z, 0, range.y, ~0U, 0, 0}, {}};
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(world.get(), &context, &query);
        return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? RayHit() : RayHit{query.hit.instID[0], query.ray.tfar};
    };
}

} // namespace lariat::bench
#else
lariat::bench::RayPeer lariat::bench::embree(const Scene& /*scene*/) {
    return {};
}
#endif
