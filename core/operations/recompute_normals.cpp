#include "core/operations/recompute_normals.h"

#include "core/base/error.h"
#include "core/mesh/normals.h"
#include "core/mesh/vertices.h"
#include "core/operations/mesh_users.h"

namespace lariat {

Edit recomputeNormals(const Scene& scene, const NodeSet& nodes, double degrees, Progress& progress) {
    Edit edit(scene, Text::tr("Recompute normals"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    replaceMeshes(edit, groups, mapMeshes(groups, progress, [&](const MeshUsers& users) {
                      PaintedMesh mesh{users.mesh->geometry->data(), users.mesh->materials};
                      computeNormals(mesh.data, degrees);
                      weld(mesh.data);
                      return mesh;
                  }));
    return edit;
}

} // namespace lariat
