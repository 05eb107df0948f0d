#include "core/spatial/visibility/twins.h"

#include <ranges>

namespace lariat {
namespace {

using TwinKey = std::tuple<double, double, double, MeshId, NodeId>;

TwinKey twinKey(const Scene& scene, NodeId id) {
    const Vec3 mark = scene.world(id) * Vec3(1, 2, 4);
    return {mark.x, mark.y, mark.z, scene.meshId(id), id};
}

} // namespace

bool areTwins(const Scene& scene, NodeId a, NodeId b) {
    return scene.meshId(a) == scene.meshId(b) && scene.world(a) == scene.world(b);
}

bool twinOrder(const Scene& scene, NodeId a, NodeId b) {
    if (scene.world(a) == scene.world(b)) { // a pile of twins is sorted for each tile of a marquee
        return std::pair(scene.meshId(a), a) < std::pair(scene.meshId(b), b);
    }
    return twinKey(scene, a) < twinKey(scene, b);
}

std::vector<NodeId> inTwinOrder(const Scene& scene, const NodeSet& nodes) {
    std::vector<TwinKey> keys;
    for (const NodeId id : scene.objects() & nodes) {
        if (scene.world(id).inRange()) {
            keys.push_back(twinKey(scene, id));
        }
    }
    std::ranges::sort(keys);
    std::vector<NodeId> objects(keys.size());
    std::ranges::copy(keys | std::views::elements<4>, objects.begin());
    return objects;
}

NodeSet withoutTwins(const Scene& scene, const NodeSet& nodes) {
    NodeSet kept = nodes & scene.objects();
    const std::vector<NodeId> objects = inTwinOrder(scene, nodes);
    for (std::size_t i = 1; i < objects.size(); ++i) {
        if (areTwins(scene, objects[i - 1], objects[i])) {
            kept.erase(objects[i]);
        }
    }
    return kept;
}

} // namespace lariat
