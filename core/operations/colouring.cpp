#include "core/operations/colouring.h"

#include "core/base/units.h"
#include "core/operations/materials.h"
#include "core/operations/mesh_users.h"
#include "core/query/legend.h"
#include "core/query/scene_keys.h"

namespace lariat {
namespace {

/// One that is there already, if the scene was coloured so before.
MaterialId materialFor(const LegendRow& row, const Scene& scene, Edit& edit) {
    Material material;
    material.name = row.label.toStdString();
    material.colour = {colourOfBytes({row.colour[0], row.colour[1], row.colour[2]}), 1};
    return findOrAdd(edit, scene, material);
}

/// The colours of vertices would tint the material.
GeometryPtr withoutVertexColours(const GeometryPtr& geometry) {
    if (geometry->data().colours.empty()) {
        return geometry;
    }
    MeshData data = geometry->data();
    data.colours = {};
    return makeGeometry(std::move(data));
}

} // namespace

Edit op::ColourBy::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const QueryKey chosen(key);
    requireKey(chosen, scene, subject.progress);
    Edit edit(scene, Text::tr("Colour by %1").arg(key));
    std::unordered_map<const Geometry*, GeometryPtr> plain;
    std::size_t colours = 0;
    for (const LegendRow& row : legendOf(scene, chosen, subject.progress)) {
        const NodeSet objects = row.objects & subject.nodes;
        if (objects.empty()) {
            continue;
        }
        ++colours;
        const MaterialId material = materialFor(row, scene, edit);
        for (const MeshUsers& users : groupByMesh(scene, objects)) {
            Mesh mesh = *users.mesh;
            GeometryPtr& geometry = plain[mesh.geometry.get()];
            mesh.geometry = geometry = geometry ? geometry : withoutVertexColours(mesh.geometry);
            std::ranges::fill(mesh.materials, material);
            if (mesh.materials != users.mesh->materials || mesh.geometry != users.mesh->geometry) {
                const MeshId painted = edit.add(std::move(mesh));
                std::ranges::for_each(users.objects, [&](NodeId id) { edit.patch.meshIds.set(id, painted); });
            }
        }
    }
    const QString objects = formatObjects((subject.nodes & scene.objects()).size());
    edit.report = (colours == 1 ? Text::tr("%1: %2 in one material.").arg(edit.label, objects)
                                : Text::tr("%1: %2 in %3 materials.").arg(edit.label, objects, formatCount(colours)));
    return edit;
}

Edit op::ColourAllBy::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    Edit edit = colouring.run({subject.index, scene.objects() - scene.locked(), subject.progress});
    edit.spared = scene.objects() & scene.locked();
    return edit;
}

OperationKinds OperationTable::colouring() {
    return {
        operationRow<op::ColourBy>("colour-by", Objects, Edits, "Colour by a Key…",
                                   "Give each selected object a material for its value of a key", "Colouring"),
        operationRow<op::ColourAllBy>("colour-all-by", Nothing, Edits, "Colour All by a Key",
                                      "Give every object a material for its value of a key", "Colouring"),
    };
}

} // namespace lariat
