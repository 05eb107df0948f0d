#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <map>

namespace lariat {

/// The objects that place one mesh, so that work on it is done once and they go on sharing the result.
struct MeshUsers {
    const Mesh* mesh;
    std::vector<NodeId> objects;
    double largestScale = 0;
};

inline std::vector<MeshUsers> groupByMesh(const Scene& scene, const NodeSet& nodes) {
    std::vector<MeshUsers> groups;
    std::vector<std::size_t> places(scene.data().meshes.size(), none);
    for (const NodeId id : nodes& scene.objects()) {
        std::size_t& place = places[scene.meshId(id)];
        if (place == none) {
            place = groups.size();
            groups.push_back({&scene.mesh(id), {}});
        }
        groups[place].objects.push_back(id);
        groups[place].largestScale = std::max(groups[place].largestScale, scene.world(id).largestScale());
    }
    return groups;
}

/// `work(MeshUsers)` for each group, on all cores. Progress runs from `from` to `to`.
template <class Work>
auto mapMeshes(std::span<const MeshUsers> groups, Progress& progress, const Work& work, double from = 0,
               double to = 1) {
    std::vector<decltype(work(groups.front()))> results(groups.size());
    parallelEach(groups.size(), [&](std::size_t i) {
        progress.report(from + (to - from) * static_cast<double>(i) / static_cast<double>(groups.size()));
        results[i] = work(groups[i]);
    });
    return results;
}

} // namespace lariat
