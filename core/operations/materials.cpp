#include "core/operations/materials.h"

#include "core/base/csv.h"
#include "core/base/units.h"
#include "core/operations/addresses.h"
#include "core/operations/faces.h"
#include "core/operations/property_changes.h"
#include "core/operations/words.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// Gives each part of the objects in `nodes` the material `newId(oldId)`.
void assign(Edit& edit, const Scene& scene, const NodeSet& nodes, const std::function<MaterialId(MaterialId)>& newId) {
    std::vector<MeshId> repainted(scene.data().meshes.size(), none);
    for (const NodeId id : nodes& scene.objects()) {
        MeshId& replacement = repainted[scene.meshId(id)];
        if (replacement == none) {
            Mesh mesh = scene.mesh(id);
            std::ranges::transform(mesh.materials, mesh.materials.begin(), newId);
            replacement = mesh.materials == scene.mesh(id).materials ? scene.meshId(id) : edit.add(std::move(mesh));
        }
        if (replacement != scene.meshId(id)) {
            edit.patch.meshIds.set(id, replacement);
        }
    }
}

bool setColour(Material& material, const QString& text) {
    const std::optional<glm::vec3> colour = parseColour(text);
    material.colour = colour ? glm::vec4(*colour, material.colour.a) : material.colour;
    return colour.has_value();
}

/// Whether `text` suits.
bool setAspect(Material& material, op::EditMaterial::Aspect aspect, const QString& text) {
    const auto number = parseNumber(text);
    const auto share = static_cast<float>(std::clamp(number.value_or(0), 0.0, 1.0));
    switch (aspect) {
    case op::EditMaterial::Name:
        material.name = text.toStdString();
        return true;
    case op::EditMaterial::Colour:
        return setColour(material, text);
    case op::EditMaterial::Opacity:
        material.colour.a = share;
        material.transmission = 0;
        material.alphaMode = share < 1 ? AlphaMode::Blend : material.alphaMode;
        break;
    case op::EditMaterial::Metallic:
        material.metallic = share;
        break;
    case op::EditMaterial::Roughness:
        material.roughness = share;
        break;
    }
    return number >= 0 && number <= 1;
}

Parameters aspectAndValue(op::EditMaterial::Aspect& aspect, QString& value) {
    const auto read = [&](const QString& text) {
        Material trial;
        return setAspect(trial, aspect, value = text);
    };
    return {parameter::choice(aspect, {}, "name|colour|opacity|metallic|roughness"),
            {{}, "VALUE", Text::tr("Type a colour as #rrggbb, or a number from 0 to 1."), read, [&] { return value; }}};
}

/// Calls `visit` with the material of each of some faces of an object.
template <class Visit>
void forEachMaterial(const Scene& scene, const FaceSet::Entry& entry, const Visit& visit) {
    const MeshData& mesh = scene.geometry(entry.object).data();
    for (const FaceId face : entry.faces.ids()) {
        visit(face, scene.mesh(entry.object).materials[mesh.partAt(firstIndexOf(mesh, face))]);
    }
}

FaceSet facesWith(const Scene& scene, const FaceSet& faces, MaterialId material) {
    std::vector<FaceSet::Entry> entries;
    for (const FaceSet::Entry& entry : faces.entries()) {
        IdSet own;
        forEachMaterial(scene, entry, [&](FaceId face, MaterialId id) {
            if (id == material) {
                own.insert(face);
            }
        });
        entries.push_back({entry.object, MeshFaces(std::move(own))});
    }
    return FaceSet(std::move(entries));
}

} // namespace

MaterialId findOrAdd(Edit& edit, const Scene& scene, const Material& material) {
    const auto& present = scene.data().materials;
    const auto* const found = std::find(present.begin(), present.end(), material);
    return found != present.end() ? static_cast<MaterialId>(found - present.begin()) : edit.add(material);
}

Edit editMaterial(const Scene& scene, MaterialId id, Material material) {
    Edit edit(scene, Text::tr("Edit material"));
    if (material != scene.material(id)) {
        edit.patch.materials.set(id, std::move(material));
    }
    return edit;
}

Edit editMaterialsOf(const Scene& scene, const NodeSet& nodes, const IdSet& materials,
                     const std::function<void(Material&)>& change) {
    Edit edit(scene, Text::tr("Edit material"));
    const IdSet shared = materialsOf(scene, scene.objects() - nodes);
    std::unordered_map<MaterialId, MaterialId> copies;
    for (const MaterialId id : materials& materialsOf(scene, nodes)) {
        Material material = scene.material(id);
        change(material);
        if (material != scene.material(id) && shared.contains(id)) {
            if (material.name == scene.material(id).name) {
                material.name = Text::tr("%1 copy").arg(QString::fromStdString(material.name)).toStdString();
            }
            copies[id] = edit.add(std::move(material));
        } else if (material != scene.material(id)) {
            edit.patch.materials.set(id, std::move(material));
        }
    }
    assign(edit, scene, nodes, [&](MaterialId id) { return copies.contains(id) ? copies[id] : id; });
    return edit;
}

Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id) {
    Edit edit(scene, Text::tr("Assign material"));
    assign(edit, scene, nodes, [id](MaterialId) { return id; });
    return edit;
}

Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material) {
    Edit edit(scene, Text::tr("New material"));
    assign(edit, scene, nodes, [id = edit.add(std::move(material))](MaterialId) { return id; });
    return edit;
}

NodeSet usersOf(const Scene& scene, const NodeSet& objects, const IdSet& materials) {
    IdSet meshes;
    for (const MeshId id : scene.usedMeshes()) {
        if (std::ranges::any_of(scene.data().meshes[id].materials,
                                [&](MaterialId own) { return materials.contains(own); })) {
            meshes.insert(id);
        }
    }
    NodeSet users;
    for (const NodeId id : objects& scene.objects()) {
        if (meshes.contains(scene.meshId(id))) {
            users.insert(id);
        }
    }
    return users;
}

Edit op::NewMaterial::run(const Subject& subject) const {
    Material fresh = like.isEmpty() ? Material() : subject.scene().material(materialAt(subject.scene(), like));
    fresh.name = name.toStdString();
    return subject.faces.empty() ? assignNewMaterial(subject.scene(), subject.nodes, std::move(fresh))
                                 : paintFaces(subject.scene(), subject.faces, fresh, subject.progress);
}

Edit op::AssignMaterial::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const MaterialId id = materialAt(scene, material);
    return subject.faces.empty() ? assignMaterial(scene, subject.nodes, id)
                                 : paintFaces(scene, subject.faces, scene.material(id), subject.progress);
}

Parameters op::Paint::parameters() {
    Parameters all = aspectAndValue(aspect, value);
    all.push_back(parameter::choice(reach, {}, "selection|everywhere").orLeftOut());
    all.push_back(parameter::text(material, {}, "MATERIAL").orLeftOut());
    return all;
}

Edit op::Paint::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const auto change = [this](Material& each) { setAspect(each, aspect, value); };
    IdSet materials = materialsOf(scene, subject.nodes);
    for (const FaceSet::Entry& entry : subject.faces.entries()) {
        forEachMaterial(scene, entry, [&](FaceId, MaterialId id) { materials.insert(id); });
    }
    materials = material.isEmpty() ? materials : materials & IdSet{materialAt(scene, material)};
    if (reach == Everywhere) {
        const NodeSet spared = aspect == EditMaterial::Name ? NodeSet() : usersOf(scene, scene.locked(), materials);
        Edit edit = editMaterialsOf(scene, scene.objects() - spared, materials, change);
        edit.spared = spared;
        return edit;
    }
    if (subject.faces.empty() || materials.empty()) {
        return editMaterialsOf(scene, subject.nodes, materials, change);
    }
    if (materials.size() > 1) {
        throw Error(Text::tr("The faces have several materials. Name the one to change."));
    }
    const MaterialId id = *materials.begin();
    Material copy = scene.material(id);
    change(copy);
    return paintFaces(scene, facesWith(scene, subject.faces, id), copy, subject.progress);
}

Parameters op::EditMaterial::parameters() {
    Parameters all = aspectAndValue(aspect, value);
    all.insert(all.begin(), parameter::text(material, {}, "MATERIAL"));
    return all;
}

Edit op::EditMaterial::run(const Subject& subject) const {
    const MaterialId id = materialAt(subject.scene(), material);
    Material changed = subject.scene().material(id);
    setAspect(changed, aspect, value);
    return editMaterial(subject.scene(), id, std::move(changed));
}

Edit op::SetDensity::run(const Scene& scene, const NodeSet& nodes) const {
    Edit edit(scene, Text::tr("Set the density"));
    const std::string value = plainNumber(density);
    PropertyChanges changes(scene);
    for (const NodeId id : nodes& scene.objects()) {
        changes.add(id, {densityKey, value, Property::Scalar, "kg/m³"});
    }
    changes.putInto(edit);
    return edit;
}

OperationKinds OperationTable::materials() {
    return {
        operationRow<op::NewMaterial>("new-material", Objects, Edits, "New Material",
                                      "Give the selection a new material, or a copy of one")
            .orFaces(),
        operationRow<op::AssignMaterial>("assign-material", Objects, Edits, "Assign a Material",
                                         "Give the selection a material that is there")
            .orFaces(),
        operationRow<op::Paint>("paint", Objects, Edits, "Paint",
                                "Change the selection's materials, for it alone or wherever they are used")
            .orFaces(),
        operationRow<op::EditMaterial>("edit-material", Nothing, Edits, "Edit a Material",
                                       "Change a material wherever it is used"),
        operationRow<op::SetDensity>("set-density", Objects, Edits, "Set the D&ensity…",
                                     "Give the selection a density in kg/m³, and so a mass"),
    };
}

} // namespace lariat
