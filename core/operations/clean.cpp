#include "core/operations/clean.h"

#include "core/base/error.h"
#include "core/operations/mesh_users.h"
#include "core/scene/hierarchy.h"

namespace lariat {

Edit cleanUp(const Scene& scene, const NodeSet& nodes, Progress& progress) {
    Edit edit(scene, Text::tr("Clean up"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    std::vector<PaintedMesh> results = mapMeshes(groups, progress, cleanedMesh);
    IdSet used;
    for (const PaintedMesh& mesh : results) {
        used.insert(mesh.materials);
    }
    for (const NodeId id : scene.objects() - nodes) {
        used.insert(scene.mesh(id).materials);
    }
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        if (!used.contains(id) && !scene.material(id).removed) {
            edit.removeMaterial(id);
        }
    }
    const NodeSet emptied = replaceMeshes(edit, groups, std::move(results));
    for (const NodeId id : topmost(scene, nodes - withAncestors(scene, (scene.objects() - emptied) | scene.locked()))) {
        edit.remove(scene, id);
    }
    return edit;
}

} // namespace lariat
