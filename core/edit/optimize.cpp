#include "core/edit/optimize.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/mesh_users.h"
#include "core/edit/structure.h"
#include "core/mesh/copies.h"
#include "core/mesh/normals.h"
#include "core/mesh/reshape.h"
#include "core/mesh/vertices.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

/// `painted` as a mesh that was made of `source`, and keeps what its file said of it.
Mesh toMesh(std::string name, PaintedMesh painted, const Mesh& source) {
    Extras extras = source.extras;
    if (painted.materials != source.materials) { // the parts are other ones
        std::erase_if(extras, [](const auto& entry) { return entry.first != "mesh"; });
    }
    return {std::move(name), makeGeometry(std::move(painted.data)), std::move(painted.materials), std::move(extras),
            source.assets};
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

/// Gives each group of objects its new mesh. Returns the objects whose new mesh is empty.
NodeSet replaceMeshes(Edit& edit, std::span<const MeshUsers> groups, std::vector<PaintedMesh> results) {
    NodeSet emptied;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (results[i].data.indices.empty()) {
            emptied.insert(groups[i].objects);
        } else if (results[i].data != groups[i].mesh->geometry->data()) {
            const MeshId mesh = edit.add(toMesh(groups[i].mesh->name, std::move(results[i]), *groups[i].mesh));
            for (const NodeId id : groups[i].objects) {
                edit.patch.meshIds.set(id, mesh);
            }
        }
    }
    return emptied;
}

PaintedMesh cleanedMesh(const MeshUsers& users) {
    return cleaned(users.mesh->geometry->data(), users.mesh->materials);
}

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

std::size_t trianglesOf(std::span<const MeshUsers> groups, std::span<const PaintedMesh> meshes) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Part& part : meshes[i].data.parts) {
            count += part.kind == Primitive::Triangles ? part.count / 3 * groups[i].objects.size() : 0;
        }
    }
    return count;
}

} // namespace

Edit splitObjects(const Scene& scene, const NodeSet& nodes, SplitBy by, Progress& progress) {
    Edit edit(scene, Text::tr("Split"));
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    auto results = mapMeshes(groups, progress, [&](const MeshUsers& users) {
        return (by == SplitBy::Material ? piecesByMaterial : loosePieces)(users.mesh->geometry->data(),
                                                                          users.mesh->materials);
    });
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

Edit mergeObjects(const Scene& scene, const NodeSet& nodes, MergeInto into, Progress& progress) {
    Edit edit(scene, Text::tr("Merge"));
    const NodeSet objects = nodes & scene.objects() & scene.shown(); // a hidden one would come to light
    if (objects.empty()) {
        return edit;
    }
    const std::vector<NodeId> replaced = topmost(scene, objects | (withFullGroups(scene, objects) & nodes));
    const NodeId parent = commonParent(scene, replaced);
    const Affine intoParent = intoSpaceOf(scene, parent);
    const Box bounds = tightBounds(scene, objects);
    const Affine place = Affine::translate(bounds.centre());
    if (!inRange(bounds.size())) {
        throw Error(Text::tr("The objects are too large, or too far apart, to hold in one mesh."));
    }

    std::size_t indexCount = 0;
    std::size_t vertexCount = 0;
    for (const NodeId id : objects) {
        indexCount += scene.geometry(id).data().indices.size();
        vertexCount += scene.geometry(id).data().positions.size();
    }
    if (indexCount >= none) {
        throw Error(Text::tr("The objects have too many triangles for one mesh."));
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

Edit simplifyObjects(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal, Progress& progress) {
    Edit edit(scene, Text::tr("Simplify"));
    if (goal.kind == SimplifyGoal::Triangles && static_cast<double>(countTriangles(scene, nodes)) <= goal.value) {
        return edit;
    }
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    const std::vector<PaintedMesh> welded = mapMeshes(groups, progress, cleanedMesh, 0, 0);
    const auto attempt = [&](double error, double from, double to) {
        const auto work = [&](const MeshUsers& users) {
            const PaintedMesh& mesh = welded[&users - groups.data()];
            return simplified(mesh.data, mesh.materials, error / std::max(users.largestScale, 1e-30));
        };
        return mapMeshes(groups, progress, work, from, to);
    };
    if (goal.kind == SimplifyGoal::Error) {
        replaceMeshes(edit, groups, attempt(goal.value, 0, 1));
        return edit;
    }

    // One error for all, so that every object loses only detail of the same size.
    constexpr int steps = 10;
    double enough = 0;
    for (const MeshUsers& users : groups) {
        enough = std::max(enough, users.mesh->geometry->bounds().diagonal() * users.largestScale * 0.1);
    }
    double tooSmall = enough * 1e-6;
    const auto fits = [&](const auto& meshes) {
        return static_cast<double>(trianglesOf(groups, meshes)) <= goal.value;
    };
    std::vector<PaintedMesh> best = attempt(enough, 0, 1.0 / steps);
    for (int step = 1; step < steps && fits(best); ++step) {
        const double error = std::sqrt(tooSmall * enough);
        if (auto meshes = attempt(error, 1.0 * step / steps, (step + 1.0) / steps); fits(meshes)) {
            best = std::move(meshes);
            enough = error;
        } else {
            tooSmall = error;
        }
    }
    edit.report = fits(best) ? Text::tr("The surface moved by about %1 at most.").arg(formatLength(enough))
                             : Text::tr("The budget was not met: borders, seams and hard edges need the triangles that "
                                        "are left. Recomputing the normals first can free more.");
    replaceMeshes(edit, groups, std::move(best));
    return edit;
}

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
        if (Material material = scene.material(id); !used.contains(id) && !std::exchange(material.removed, true)) {
            edit.patch.materials.set(id, std::move(material));
        }
    }
    const NodeSet emptied = replaceMeshes(edit, groups, std::move(results));
    for (const NodeId id : topmost(scene, nodes - withAncestors(scene, scene.objects() - emptied))) {
        edit.remove(scene, id);
    }
    return edit;
}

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
