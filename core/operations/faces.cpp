#include "core/operations/faces.h"

#include "core/base/units.h"
#include "core/document/growth.h"
#include "core/operations/face_meshes.h"
#include "core/operations/materials.h"
#include "core/operations/mesh_users.h"
#include "core/scene/hierarchy.h"
#include "core/select/faces/select_faces.h"
#include "core/select/faces/spreading.h"

namespace lariat {
namespace {

/// The objects that have one geometry and the same faces of it to edit, so that they go on sharing the result.
struct FaceUsers {
    const Geometry* geometry;
    MeshFaces faces;
    std::vector<NodeId> objects{};
};

/// Equal for equal sets.
std::size_t hashOf(const IdSet& faces) {
    std::size_t print = 0;
    for (const FaceId face : faces) {
        print = print * 1'000'003 + face;
    }
    return print;
}

std::vector<FaceUsers> groupByFaces(const Scene& scene, const FaceSet& faces) {
    std::vector<FaceUsers> groups;
    std::multimap<std::pair<const Geometry*, std::size_t>, std::size_t> places;
    for (const FaceSet::Entry& entry : faces.entries()) {
        const std::pair key(&scene.geometry(entry.object), hashOf(entry.faces.ids()));
        const auto [first, last] = places.equal_range(key);
        auto place =
            std::find_if(first, last, [&](const auto& each) { return groups[each.second].faces == entry.faces; });
        if (place == last) {
            place = places.emplace(key, groups.size());
            groups.push_back({key.first, entry.faces});
        }
        groups[place->second].objects.push_back(entry.object);
    }
    return groups;
}

QString describeCopies(std::size_t following, std::size_t staying) {
    QStringList sentences;
    if (following > 0) {
        sentences << (following == 1 ? Text::tr("1 copy followed.")
                                     : Text::tr("%1 copies followed.").arg(formatCount(following)));
    }
    if (staying > 0) {
        sentences
            << (staying == 1
                    ? Text::tr("1 copy did not follow, and no longer shares the mesh.")
                    : Text::tr("%1 copies did not follow, and no longer share the mesh.").arg(formatCount(staying)));
    }
    return sentences.join(' ');
}

/// One edit of faces in the making: which objects it reaches, and their new meshes.
class FaceEditor {
public:
    FaceEditor(const Scene& scene, const FaceSet& faces, QString label)
        : edit(scene, std::move(label)), scene_(scene), groups_(groupByFaces(scene, faces)) {
        Growth growth(scene);
        for (const FaceUsers& users : groups_) {
            growth.addMeshes(1, users.geometry->bytes());
        }
        growth.requireMeshesToFit(faces.objects());
    }

    /// Calls `make(FaceUsers)` for each group on all cores, and then `use(object, result)` for each object.
    template <class Make, class Use>
    void forEachObject(Progress& progress, const Make& make, const Use& use) {
        std::vector<decltype(make(groups_.front()))> results(groups_.size());
        parallelEach(groups_.size(), [&](std::size_t i) {
            progress.report(i, groups_.size());
            results[i] = make(groups_[i]);
        });
        for (std::size_t i = 0; i < groups_.size(); ++i) {
            for (const NodeId id : groups_[i].objects) {
                use(id, results[i]);
            }
        }
    }

    /// Gives each object the geometry that `make(FaceUsers)` returns, and keeps the faces selected that are left.
    template <class Make>
    Edit replaceGeometries(Progress& progress, const Make& make, MaterialId paint = none) {
        std::vector<FaceSet::Entry> selected;
        forEachObject(progress, make, [&](NodeId id, const Remade& remade) {
            if (remade.geometry) {
                edit.patch.meshIds.set(id, meshFor(id, remade, paint));
                selected.push_back({id, remade.faces});
            } else {
                edit.remove(scene_, id);
                removed_.insert(id);
            }
        });
        edit.faces = FaceSet(std::move(selected));
        return finish();
    }

    /// Counts the copies of the objects that have another mesh now.
    Edit finish() {
        NodeSet remade;
        remade.insert(edit.patch.meshIds.ids());
        std::unordered_set<const Geometry*> geometries;
        std::size_t following = 0;
        std::size_t ahead = 0;
        for (const FaceUsers& users : groups_) {
            if (remade.contains(users.objects.front()) && geometries.insert(users.geometry).second) {
                following += users.objects.size() - 1;
                ahead += users.objects.size();
            }
        }
        const auto users = std::ranges::count_if(scene_.objects() - removed_,
                                                 [&](NodeId id) { return geometries.contains(&scene_.geometry(id)); });
        edit.report = describeCopies(following, users - ahead);
        return std::move(edit);
    }

    /// The object's mesh with another geometry. A part without a source is in `paint`.
    MeshId meshFor(NodeId object, const Remade& remade, MaterialId paint = none) {
        const auto [place, isNew] = meshes_.try_emplace({scene_.meshId(object), remade.geometry.get()});
        if (isNew) {
            const Mesh& source = scene_.mesh(object);
            Mesh mesh{source.name, remade.geometry, {}, {}, source.assets};
            const auto carryExtras = [&](const std::string& from, const std::string& to) {
                if (source.extras.contains(from)) {
                    mesh.extras[to] = source.extras.at(from);
                }
            };
            carryExtras("mesh", "mesh");
            for (const std::uint32_t part : remade.sourceParts) {
                carryExtras(std::to_string(part), std::to_string(mesh.materials.size()));
                mesh.materials.push_back(part == none ? paint : source.materials[part]);
            }
            place->second = edit.add(std::move(mesh));
        }
        return place->second;
    }

    Edit edit;

private:
    const Scene& scene_;
    std::vector<FaceUsers> groups_;
    NodeSet removed_;
    std::map<std::pair<MeshId, const Geometry*>, MeshId> meshes_;
};

/// The parts that are in `material` for every one of the objects.
IdSet partsPaintedIn(const Scene& scene, const FaceUsers& users, MaterialId material) {
    IdSet parts;
    for (std::uint32_t part = 0; part < users.geometry->data().parts.size(); ++part) {
        if (std::ranges::all_of(users.objects, [&](NodeId id) { return scene.mesh(id).materials[part] == material; })) {
            parts.insert(part);
        }
    }
    return parts;
}

/// The selected faces, or else all faces of the objects.
FaceSet facesOf(const Subject& subject) {
    const Scene& scene = subject.scene();
    return subject.faces.empty() ? FaceSet::allOf(scene, withDescendants(scene, subject.nodes) - scene.locked())
                                 : subject.faces;
}

Parameters floodAngle(double& degrees) {
    return {parameter::number(degrees, Text::tr("Angle in degrees"), "DEGREES", 0, 180).orLeftOut()};
}

Edit flood(const Subject& subject, Flood way, double degrees, const QString& label) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, floodedFaces(scene, facesOf(subject), way, degrees, subject.progress), label);
}

} // namespace

Edit deleteFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return FaceEditor(scene, faces, Text::tr("Delete %1").arg(formatFaces(faces.size())))
        .replaceGeometries(
            progress, [](const FaceUsers& users) { return withoutFaces(users.geometry->data(), users.faces.ids()); });
}

Edit cropToFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    NodeSet whole;
    for (const auto& [object, own] : faces.entries()) {
        if (own.size() == scene.geometry(object).primitiveCount()) {
            whole.insert(object);
        }
    }
    const auto crop = [](const FaceUsers& users) { return withOnlyFaces(users.geometry->data(), users.faces.ids()); };
    const QString label = Text::tr("Crop to %1").arg(formatFaces(faces.size()));
    Edit edit = FaceEditor(scene, faces.within(faces.objects() - whole), label).replaceGeometries(progress, crop);
    edit.faces = *edit.faces | faces.within(whole);
    return edit;
}

Edit flipFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return FaceEditor(scene, faces, Text::tr("Flip %1").arg(formatFaces(faces.size())))
        .replaceGeometries(progress, [](const FaceUsers& users) {
            return withFacesFlipped(users.geometry->data(), users.faces.ids());
        });
}

Edit paintFaces(const Scene& scene, const FaceSet& faces, const Material& material, Progress& progress) {
    FaceEditor editor(scene, faces, Text::tr("Assign material to %1").arg(formatFaces(faces.size())));
    const MaterialId paint = findOrAdd(editor.edit, scene, material);
    const auto make = [&](const FaceUsers& users) {
        return withFacesApart(users.geometry->data(), users.faces.ids(), partsPaintedIn(scene, users, paint));
    };
    return editor.replaceGeometries(progress, make, paint);
}

Edit separateFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    struct Halves {
        Remade rest;
        Remade taken;
    };
    Growth(scene).addCopies(faces.objects(), 1);
    FaceEditor editor(scene, faces, Text::tr("Separate %1").arg(formatFaces(faces.size())));
    Edit& edit = editor.edit;
    const auto divide = [](const FaceUsers& users) {
        const MeshData& mesh = users.geometry->data();
        return Halves{withoutFaces(mesh, users.faces.ids()), withOnlyFaces(mesh, users.faces.ids())};
    };
    edit.selection.emplace();
    PropertyPool pool;
    editor.forEachObject(progress, divide, [&](NodeId id, const Halves& halves) {
        if (!halves.rest.geometry) {
            edit.selection->insert(id);
            return;
        }
        const std::string name = Text::tr("%1 part").arg(QString::fromStdString(scene.name(id))).toStdString();
        edit.patch.meshIds.set(id, editor.meshFor(id, halves.rest));
        edit.selection->insert(edit.add(Node{.name = name,
                                             .parent = scene.parent(id),
                                             .local = scene.local(id),
                                             .mesh = editor.meshFor(id, halves.taken),
                                             .properties = propertiesOfPiece(scene, id, pool),
                                             .origin = scene.origin(id).ofPieceAt(Vec3(0.0)),
                                             .components = scene.data().components[id]}));
    });
    if (edit.patch.empty()) {
        edit.report = Text::tr("The faces are whole objects already.");
        return std::move(edit);
    }
    return editor.finish();
}

Scene croppedScene(Scene scene, const FaceSet& faces, Progress& progress) {
    if (!faces.empty()) {
        Edit edit = cropToFaces(scene, faces, progress);
        scene.swap(edit.patch);
    }
    return scene;
}

Parameters op::FloodToCrease::parameters() {
    return floodAngle(degrees);
}

Edit op::FloodToCrease::run(const Subject& subject) const {
    return flood(subject, Flood::ToCrease, degrees,
                 degrees < 180 ? Text::tr("Flood to a crease") : Text::tr("Select connected faces"));
}

Parameters op::FloodOverPlane::parameters() {
    return floodAngle(degrees);
}

Edit op::FloodOverPlane::run(const Subject& subject) const {
    return flood(subject, Flood::OverPlane, degrees, Text::tr("Flood over a plane"));
}

Edit op::GrowFaces::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, grownFaces(scene, facesOf(subject), subject.progress), Text::tr("Grow faces"));
}

Edit op::ShrinkFaces::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, shrunkFaces(scene, facesOf(subject), subject.progress), Text::tr("Shrink faces"));
}

Edit op::SelectInCopies::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, withSameInCopies(scene, facesOf(subject)), Text::tr("Select the faces in copies"));
}

Edit op::SelectObjects::run(const Subject& subject) {
    return selectionEdit(subject.scene(), subject.nodes | subject.faces.objects(),
                         Text::tr("Select the faces' objects"));
}

Edit op::Crop::run(const Subject& subject) {
    return cropToFaces(subject.scene(), facesOf(subject), subject.progress);
}

Edit op::Flip::run(const Subject& subject) {
    Edit edit = flipFaces(subject.scene(), facesOf(subject), subject.progress);
    if (subject.faces.empty()) { // the objects stay selected
        edit.faces.reset();
    }
    return edit;
}

Edit op::Separate::run(const Subject& subject) {
    return separateFaces(subject.scene(), facesOf(subject), subject.progress);
}

OperationKinds OperationTable::faces() {
    return {
        operationRow<op::FloodToCrease>("flood-to-crease", Faces, Selects, "Flood to a &Crease…",
                                        "Spread the selected faces up to edges that are sharper than an angle",
                                        "Flooding"),
        operationRow<op::FloodOverPlane>("flood-over-plane", Faces, Selects, "Flood over a &Plane…",
                                         "Spread the selected faces while the surface is within an angle of theirs",
                                         "Flooding"),
        operationRow<op::GrowFaces>("grow-faces", Faces, Selects, "&Grow",
                                    "Add the faces that share a corner with the selected ones", "Growing"),
        operationRow<op::ShrinkFaces>("shrink-faces", Faces, Selects, "S&hrink",
                                      "Deselect the faces that share a corner with others", "Shrinking"),
        operationRow<op::SelectInCopies>("select-in-copies", Faces, Selects, "Same Faces in Cop&ies",
                                         "Select the same faces of all objects that share the mesh"),
        operationRow<op::SelectObjects>("select-objects", Faces, Selects, "Their &Objects",
                                        "Select the objects that have selected faces"),
        operationRow<op::Crop>("crop", Faces, Edits, "C&rop",
                               "Delete the other faces of the objects that have selected ones", "Cropping"),
        operationRow<op::Flip>("flip", Objects, Edits, "&Flip",
                               "Turn the selected faces, or all of the objects' faces, over", "Flipping")
            .orFaces(),
        operationRow<op::Separate>("separate", Faces, Edits, "&Separate into an Object",
                                   "Move the selected faces into an object of their own", "Separating"),
    };
}

} // namespace lariat
