#include "core/operations/merge.h"

#include "core/base/limits.h"
#include "core/document/growth.h"
#include "core/mesh/vertices.h"
#include "core/operations/mesh_users.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

/// A mesh without a shape that has the assets of all of `objects`.
Mesh jointSource(const Scene& scene, const NodeSet& objects) {
    Mesh joint;
    for (const NodeId id : objects) {
        for (const AssetPtr& asset : scene.mesh(id).assets) {
            if (std::ranges::count(joint.assets, asset) == 0) {
                joint.assets.push_back(asset);
            }
        }
    }
    return joint;
}

} // namespace

Edit mergeObjects(const Scene& scene, const NodeSet& nodes, MergeInto into, Progress& progress) {
    Edit edit(scene, Text::tr("Merge"));
    const NodeSet objects = nodes & scene.objects() & scene.shown(); // a hidden one would come to light
    if (objects.empty()) {
        return edit;
    }
    std::size_t indexCount = 0;
    std::size_t vertexCount = 0;
    std::size_t bytes = 0;
    for (const NodeId id : objects) {
        indexCount += scene.geometry(id).data().indices.size();
        vertexCount += scene.geometry(id).data().positions.size();
        bytes += scene.geometry(id).bytes();
    }
    limits::requireMeshElements(std::max(indexCount / 3, vertexCount));
    Growth growth(scene);
    growth.addMeshes(1, bytes);
    growth.requireMeshesToFit(objects);

    const std::vector<NodeId> replaced = topmost(scene, objects | (withFullGroups(scene, objects) & nodes));
    const NodeId parent = commonParent(scene, replaced);
    const Affine intoParent = intoSpaceOf(scene, parent);
    const Box bounds = tightBounds(scene, objects);
    const Affine place = Affine::translate(bounds.centre());
    if (!inRange(bounds.size())) {
        throw Error(Text::tr("The objects are too large, or too far apart, to hold in one mesh."));
    }

    PaintedMesh all;
    for (const NodeId id : objects) {
        progress.report(id, scene.idLimit());
        MeshData data = scene.geometry(id).data();
        if (all.data.indices.empty()) { // the first becomes the whole
            data.indices.reserve(indexCount);
            forEachAttribute([&](auto& attribute) { attribute.reserve(attribute.empty() ? 0 : vertexCount); }, data);
        }
        transform(data, Affine::translate(-place.translation) * scene.world(id));
        append(all.data, std::move(data));
        std::ranges::copy(scene.mesh(id).materials, std::back_inserter(all.materials));
    }
    joinParts(all);

    for (const NodeId id : replaced) {
        edit.remove(scene, id);
    }
    const std::string name = replaced.size() == 1 ? scene.name(replaced.front()) : Text::tr("Merged").toStdString();
    const Mesh source = jointSource(scene, objects);
    if (into == MergeInto::One) {
        edit.selection = {
            edit.add(Node{name, parent, intoParent * place, edit.add(toMesh(name, std::move(all), source))})};
        return edit;
    }
    const NodeId group = edit.add(Node{name, parent, intoParent * place});
    for (PaintedMesh& piece : piecesByMaterial(all.data, all.materials)) {
        const std::string& material = scene.material(piece.materials.front()).name;
        edit.add(Node{material, group, {}, edit.add(toMesh(material, std::move(piece), source))});
    }
    edit.selection = {group};
    return edit;
}

} // namespace lariat
