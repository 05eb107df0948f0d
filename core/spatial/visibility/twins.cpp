#include "core/spatial/visibility/twins.h"

namespace lariat {

bool areTwins(const Scene& scene, NodeId a, NodeId b) {
    return scene.meshId(a) == scene.meshId(b) && scene.world(a) == scene.world(b);
}

bool twinOrder(const Scene& scene, NodeId a, NodeId b) {
    const auto key = [&](NodeId id) {
        const Vec3 mark = scene.world(id) * Vec3(1, 2, 4);
        return std::tuple(mark.x, mark.y, mark.z, scene.meshId(id), id);
    };
    return key(a) < key(b);
}

NodeSet withoutTwins(const Scene& scene, const NodeSet& nodes) {
    NodeSet kept = nodes & scene.objects();
    std::vector<NodeId> objects = kept.toVector();
    std::erase_if(objects, [&](NodeId id) { return !scene.world(id).inRange(); });
    std::ranges::sort(objects, [&](NodeId a, NodeId b) { return twinOrder(scene, a, b); });
    for (std::size_t i = 1; i < objects.size(); ++i) {
        if (areTwins(scene, objects[i - 1], objects[i])) {
            kept.erase(objects[i]);
        }
    }
    return kept;
}

} // namespace lariat
