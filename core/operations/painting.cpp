#include "core/operations/painting.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/operations/addresses.h"
#include "core/operations/face_edits.h"
#include "core/operations/materials.h"

namespace lariat::op {
namespace {

bool setColour(Material& material, const QString& text) {
    bool valid = false;
    const uint rgb = text.mid(1).toUInt(&valid, 16);
    for (int channel = 0; channel < 3; ++channel) {
        material.colour[channel] = srgbToLinear(static_cast<float>((rgb >> (16 - 8 * channel)) & 255) / 255);
    }
    return valid && text.size() == 7 && text.startsWith('#');
}

/// Whether `text` suits.
bool setAspect(Material& material, EditMaterial::Aspect aspect, const QString& text) {
    const auto number = parseNumber(text);
    const auto share = static_cast<float>(std::clamp(number.value_or(0), 0.0, 1.0));
    switch (aspect) {
    case EditMaterial::Name:
        material.name = text.toStdString();
        return true;
    case EditMaterial::Colour:
        return setColour(material, text);
    case EditMaterial::Opacity:
        material.colour.a = share;
        material.transmission = 0;
        material.alphaMode = share < 1 ? AlphaMode::Blend : material.alphaMode;
        break;
    case EditMaterial::Metallic:
        material.metallic = share;
        break;
    case EditMaterial::Roughness:
        material.roughness = share;
        break;
    }
    return number >= 0 && number <= 1;
}

Parameters aspectAndValue(EditMaterial::Aspect& aspect, QString& value) {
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

Parameters AssignMaterial::parameters() {
    return {parameter::text(material, {}, "MATERIAL")};
}

Edit AssignMaterial::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const MaterialId id = materialAt(scene, material);
    return subject.faces.empty() ? assignMaterial(scene, subject.nodes, id)
                                 : paintFaces(scene, subject.faces, scene.material(id), subject.progress);
}

Parameters NewMaterial::parameters() {
    return {parameter::text(name, Text::tr("Name")), parameter::text(like, {}, "MATERIAL").orLeftOut()};
}

Edit NewMaterial::run(const Subject& subject) const {
    Material fresh = like.isEmpty() ? Material() : subject.scene().material(materialAt(subject.scene(), like));
    fresh.name = name.toStdString();
    return subject.faces.empty() ? assignNewMaterial(subject.scene(), subject.nodes, std::move(fresh))
                                 : paintFaces(subject.scene(), subject.faces, fresh, subject.progress);
}

Parameters EditMaterial::parameters() {
    Parameters all = aspectAndValue(aspect, value);
    all.insert(all.begin(), parameter::text(material, {}, "MATERIAL"));
    return all;
}

Edit EditMaterial::run(const Subject& subject) const {
    const MaterialId id = materialAt(subject.scene(), material);
    Material changed = subject.scene().material(id);
    setAspect(changed, aspect, value);
    return editMaterial(subject.scene(), id, std::move(changed));
}

Parameters Paint::parameters() {
    Parameters all = aspectAndValue(aspect, value);
    all.push_back(parameter::choice(reach, {}, "selection|everywhere").orLeftOut());
    all.push_back(parameter::text(material, {}, "MATERIAL").orLeftOut());
    return all;
}

Edit Paint::run(const Subject& subject) const {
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

} // namespace lariat::op
