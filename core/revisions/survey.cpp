#include "core/revisions/survey.h"

#include "core/base/parallel.h"

namespace lariat {

Survey::Survey(const Scene& source, MarkedNodes nodes, std::optional<double> chosenTolerance)
    : MarkedNodes(std::move(nodes)), scene(source), moments(source.data().meshes.size()),
      materials(markMaterials(source)), tolerance(chosenTolerance) {
    IdSet used;
    for (const NodeId id : objects) {
        used.insert(scene.meshId(id));
    }
    const std::vector<MeshId> meshes = used.toVector();
    parallelFor(meshes.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (const MeshId id : std::span(meshes).subspan(begin, end - begin)) {
            moments[id] = CornerMoments(*scene.data().meshes[id].geometry);
        }
    });
}

} // namespace lariat
