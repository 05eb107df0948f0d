#include "core/operations/split.h"

#include "core/base/error.h"
#include "core/document/growth.h"
#include "core/operations/mesh_users.h"

#include <mutex>

namespace lariat {
namespace {

/// Moves a mesh's centre to its origin, and returns where that centre was.
Vec3 recentre(MeshData& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) {
        box.add(Vec3(position));
    }
    const glm::vec3 centre(box.centre()); // a float, so that the subtraction adds next to no rounding
    for (glm::vec3& position : mesh.positions) {
        position -= centre;
    }
    return centre;
}

} // namespace

Edit splitObjects(const Scene& scene, const NodeSet& nodes, SplitBy by, Progress& progress) {
    Edit edit(scene, Text::tr("Split"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    Growth growth(scene);
    std::mutex counting;
    auto results = mapMeshes(groups, progress, [&](const MeshUsers& users) {
        const Geometry& whole = *users.mesh->geometry;
        auto pieces = (by == SplitBy::Material ? piecesByMaterial : loosePieces)(whole.data(), users.mesh->materials);
        const std::scoped_lock lock(counting);
        growth.addMeshes(pieces.size(), whole.bytes());
        for (const NodeId id : users.objects) {
            growth.addNodes(pieces.size() > 1 ? pieces.size() : 0, scene.name(id).size());
        }
        return pieces;
    });
    growth.requireMeshesToFit(nodes);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (std::size_t number = 0; number < results[i].size() && results[i].size() > 1; ++number) {
            progress.report(number, results[i].size());
            PaintedMesh& piece = results[i][number];
            const std::string suffix = ' ' + (by == SplitBy::Material ? scene.material(piece.materials.front()).name
                                                                      : std::to_string(number + 1));
            const Affine place = Affine::translate(recentre(piece.data));
            const MeshId mesh = edit.add(toMesh(groups[i].mesh->name + suffix, std::move(piece), *groups[i].mesh));
            for (const NodeId id : groups[i].objects) {
                edit.add(Node{scene.name(id) + suffix, id, place, mesh});
                if (number == 0) {
                    edit.patch.meshIds.set(id, none);
                }
            }
        }
    }
    edit.selection = nodes;
    return edit;
}

} // namespace lariat
