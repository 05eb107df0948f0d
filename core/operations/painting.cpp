#include "core/operations/painting.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/faces/face_edits.h"
#include "core/edit/materials.h"
#include "core/operations/addresses.h"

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
    const auto read = [this](const QString& text) {
        Material trial;
        return setAspect(trial, aspect, value = text);
    };
    return {
        parameter::text(material, {}, "MATERIAL"),
        parameter::choice(aspect, {}, "name|colour|opacity|metallic|roughness"),
        {{}, "VALUE", Text::tr("Type a colour as #rrggbb, or a number from 0 to 1."), read, [this] { return value; }}};
}

Edit EditMaterial::run(const Subject& subject) const {
    const MaterialId id = materialAt(subject.scene(), material);
    Material changed = subject.scene().material(id);
    setAspect(changed, aspect, value);
    return editMaterial(subject.scene(), id, std::move(changed));
}

} // namespace lariat::op
