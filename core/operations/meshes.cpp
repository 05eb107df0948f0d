#include "core/operations/meshes.h"

#include "core/base/limits.h"
#include "core/document/growth.h"
#include "core/mesh/copies.h"
#include "core/operations/mesh_users.h"
#include "core/operations/models.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"
#include "core/select/combine.h"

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

/// Those of `objects` that are animated apart from the group that holds them all.
NodeSet movingApart(const Scene& scene, const NodeSet& objects) {
    if (scene.withComponents().empty() || objects.size() < 2) {
        return objects & scene.withComponents();
    }
    NodeSet moving = scene.withComponents();
    for (const NodeId group : pathTo(scene, commonParent(scene, objects.toVector()))) {
        moving.erase(group);
    }
    for (const NodeId id : NodeSet(moving)) {
        if (!isRigged(scene, id)) {
            moving.erase(id);
        }
    }
    return objects & withDescendants(scene, moving);
}

/// Those that all have alike, but for what holds only of one whole object.
PropertiesPtr sharedProperties(const Scene& scene, const NodeSet& objects) {
    const Properties::View first = scene.properties(*objects.begin());
    std::vector<Property> shared(first.begin(), first.end());
    std::erase_if(shared, holdsOnlyOfWhole);
    for (const NodeId id : objects) {
        std::erase_if(shared, [&](const Property& each) { return propertyIn(scene.properties(id), each.key) != each; });
    }
    return PropertyPool().copy(shared);
}

} // namespace

Edit op::Split::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
    Edit edit(scene, Text::tr("Split"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    Growth growth(scene);
    std::mutex counting;
    auto results = mapMeshes(groups, progress, [&](const MeshUsers& users) {
        const Geometry& whole = *users.mesh->geometry;
        auto pieces =
            by == SplitBy::Bodies
                ? piecesByBody(whole.data(), users.mesh->materials, users.mesh->bodies)
                : (by == SplitBy::Material ? piecesByMaterial : loosePieces)(whole.data(), users.mesh->materials);
        const std::scoped_lock lock(counting);
        growth.addMeshes(pieces.size(), whole.bytes());
        for (const NodeId id : users.objects) {
            growth.addNodes(pieces.size() > 1 ? pieces.size() : 0, scene.name(id).size());
        }
        return pieces;
    });
    growth.requireMeshesToFit(nodes);
    PropertyPool pool;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (results[i].size() < 2) {
            continue;
        }
        std::unordered_map<NodeId, PropertiesPtr> properties;
        for (const NodeId id : groups[i].objects) {
            properties[id] = propertiesOfPiece(scene, id, pool);
            edit.patch.meshIds.set(id, none);
        }
        for (std::size_t number = 0; number < results[i].size(); ++number) {
            progress.report(number, results[i].size());
            PaintedMesh& piece = results[i][number];
            if (piece.data.indices.empty()) {
                continue;
            }
            const std::string own = by == SplitBy::Bodies ? groups[i].mesh->bodies[number].name : "";
            const std::string suffix = ' ' + (by == SplitBy::Material ? scene.material(piece.materials.front()).name
                                                                      : std::to_string(number + 1));
            const Affine place = Affine::translate(recentre(piece.data));
            const MeshId mesh =
                edit.add(toMesh(own.empty() ? groups[i].mesh->name + suffix : own, std::move(piece), *groups[i].mesh));
            for (const NodeId id : groups[i].objects) {
                edit.add(Node{.name = own.empty() ? scene.name(id) + suffix : own,
                              .parent = id,
                              .local = place,
                              .mesh = mesh,
                              .properties = properties[id],
                              .origin = scene.origin(id).ofPieceAt(place.translation)});
            }
        }
    }
    edit.selection = nodes;
    return edit;
}

Edit op::Clean::run(const Scene& scene, const NodeSet& nodes, Progress& progress) {
    Edit edit(scene, Text::tr("Clean up"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    std::vector<PaintedMesh> results = mapMeshes(groups, progress, cleanedMesh);
    IdSet used = materialsOf(scene, scene.objects() - nodes);
    for (const PaintedMesh& mesh : results) {
        used.insert(mesh.materials);
    }
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        if (!used.contains(id) && !scene.material(id).removed) {
            edit.removeMaterial(id);
        }
    }
    const NodeSet emptied = replaceMeshes(edit, groups, std::move(results));
    for (const NodeId id : topmost(scene, nodes - withAncestors(scene, (scene.objects() - emptied) | scene.locked() |
                                                                           (scene.withComponents() - emptied)))) {
        edit.remove(scene, id);
    }
    return edit;
}

Edit op::RecomputeNormals::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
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

Edit op::ShareMeshes::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
    Edit edit(scene, Text::tr("Share meshes"));
    const NodeSet animated = nodes & scene.objects() & scene.withComponents(); // sharing would change their spaces
    reportRigged(edit, animated);
    std::vector<MeshUsers> groups = groupByMesh(scene, nodes - animated);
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
    noteRebasing(edit, scene);
    return edit;
}

Edit op::Merge::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
    Edit edit(scene, Text::tr("Merge"));
    const NodeSet shown = nodes & scene.objects() & scene.shown(); // a hidden one would come to light
    const NodeSet objects = shown - movingApart(scene, shown);
    reportRigged(edit, shown - objects);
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

    const std::vector<NodeId> replaced = topmost(
        scene, objects | ((withFullGroups(scene, objects) & nodes) - withAncestors(scene, scene.withComponents())));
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
    const PropertiesPtr shared = sharedProperties(scene, objects);
    Node merged{
        .name = name, .parent = parent, .local = intoParent * place, .origin = noteMerging(edit, scene, objects)};
    if (into == MergeInto::One) {
        merged.mesh = edit.add(toMesh(name, std::move(all), source));
        merged.properties = shared;
        edit.selection = {edit.add(merged)};
        return edit;
    }
    const NodeId group = edit.add(merged);
    for (PaintedMesh& piece : piecesByMaterial(all.data, all.materials)) {
        const std::string& material = scene.material(piece.materials.front()).name;
        const MeshId mesh = edit.add(toMesh(material, std::move(piece), source));
        edit.add(Node{.name = material, .parent = group, .mesh = mesh, .properties = shared, .origin = merged.origin});
    }
    edit.selection = {group};
    return edit;
}

OperationKinds OperationTable::meshes() {
    return {
        operationRow<op::Split>("split", Objects, Reshapes, "Split", "Split objects into pieces", "Splitting"),
        operationRow<op::Clean>("clean", Nodes, Reshapes, "&Clean Up",
                                "Weld vertices, and drop empty triangles, empty groups and unused materials",
                                "Cleaning up"),
        operationRow<op::RecomputeNormals>("recompute-normals", Objects, Reshapes, "Recompute &Normals…",
                                           "Smooth the shading where faces meet at under an angle",
                                           "Recomputing normals"),
        operationRow<op::ShareMeshes>("share-meshes", Objects, Reshapes, "S&hare Meshes…",
                                      "Turn copies into instances of one mesh", "Sharing meshes"),
        operationRow<op::Merge>("merge", Objects, Reshapes, "Merge", "Make one object, or one for each material",
                                "Merging"),
    };
}

} // namespace lariat
