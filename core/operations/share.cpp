#include "core/operations/share.h"

#include "core/base/error.h"
#include "core/mesh/copies.h"
#include "core/operations/mesh_users.h"
#include "core/scene/measure.h"

#include <map>

namespace lariat {

Edit shareMeshes(const Scene& scene, const NodeSet& nodes, std::optional<double> tolerance, Progress& progress) {
    Edit edit(scene, Text::tr("Share meshes"));
    std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    std::erase_if(groups, [](const MeshUsers& users) { return !(users.largestScale > 0); });
    const auto measure = [&](const MeshUsers& users) {
        Shape shape(*users.mesh->geometry, Mat3(users.largestScale));
        shape.setTolerance(tolerance, coordinateMagnitude(scene, users.objects.front()));
        return shape;
    };
    const std::vector<Shape> shapes = mapMeshes(groups, progress, measure, 0, 0);
    const std::vector<Copy> copies = findCopies(shapes, Likeness::Appearance, progress);

    const auto dressOf = [](const Mesh& mesh) { return std::tuple(mesh.materials, mesh.extras, mesh.assets); };
    std::map<std::pair<std::size_t, decltype(dressOf({}))>, MeshId> repainted;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const MeshUsers& original = groups[copies[i].original];
        const Mesh& own = *groups[i].mesh;
        if (original.mesh->geometry == own.geometry) {
            continue;
        }
        const auto [entry, isNew] =
            repainted.try_emplace({copies[i].original, dressOf(own)}, scene.meshId(original.objects.front()));
        if (isNew && dressOf(own) != dressOf(*original.mesh)) {
            entry->second = edit.add(Mesh{own.name, original.mesh->geometry, own.materials, own.extras, own.assets});
        }
        const Mat3 turn = copies[i].turn * (original.largestScale / groups[i].largestScale);
        const Affine ontoCopy{turn, shapes[i].centroid - turn * shapes[copies[i].original].centroid};
        for (const NodeId id : groups[i].objects) {
            edit.patch.meshIds.set(id, entry->second);
            edit.place(scene, id, scene.local(id) * ontoCopy);
        }
    }
    return edit;
}

} // namespace lariat
