#include "render/passes/surface_program.h"

#include "render/scene/eye_space.h"

namespace lariat {
namespace {

/// The texture units after those of the maps.
enum SurfaceUnit { FacesUnit = Material::SlotCount, MembersUnit, TintsUnit, FirstSceneUnit };

GLint wrapOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? GL_REPEAT : (wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
}

float widestLine(Gl& gl) {
    std::array<GLfloat, 2> range{1, 1};
    gl.glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, range.data());
    return (gl.integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0 ? 1 : range[1];
}

bool showsMaterials(const SurfaceProgram::Setting& setting) {
    return (setting.pass == Pass::Solid || setting.pass == Pass::Glass) &&
           setting.materialOverride.kind == MaterialOverride::None && setting.look.shading != Shading::HiddenLine &&
           setting.look.shading != Shading::BackFaces;
}

/// For what the table of materials does not say.
const Material& ownMaterial(const SurfaceProgram::Setting& setting, const Style& style) {
    static const Material plain;
    return style.material == none ? plain : setting.scene.scene().material(style.material);
}

} // namespace

void setTints(Program& program, const Table<MaterialOverride::Tint>& tints, int unit,
              const MaterialOverride& materialOverride) {
    tints.texture().bind(program, "tints", unit);
    // The ids of phantoms are another scene's.
    program.set("tintCount",
                materialOverride.kind == MaterialOverride::Phantom ? 0 : static_cast<int>(tints.items().size()));
    program.set("otherTint", glm::vec4(materialOverride.others) / 255.0F);
}

SurfaceProgram::SurfaceProgram(Gl& gl, bool zeroToOne, TextureCache& textures,
                               const Table<MaterialOverride::Tint>& tints)
    : gl_(gl), zeroToOne_(zeroToOne), program_(gl, "scene.vert", "scene.frag"), textures_(textures), tints_(tints),
      widestLine_(widestLine(gl)) {}

void SurfaceProgram::setView(const Setting& setting) {
    const Look& look = setting.look;
    setEye(program_, look, zeroToOne_, setting.change);
    setting.scene.bind(program_, FirstSceneUnit);
    setting.slots.texture().bind(program_, "members", MembersUnit);
    setTints(program_, tints_, TintsUnit, setting.materialOverride);
    program_.setTexture("onlyFaces", FacesUnit, maskedFaces_);
    program_.set("perspective", look.view.camera().orthographic() ? 0.0 : 1.0);
    program_.set("up", glm::vec3(look.toView().linear[1]));
    program_.set("xRay", look.shading == Shading::XRay);
    program_.set("pixelRatio", look.pixelRatio);
    program_.set("pixelSize", look.view.pixelSize(1));
    // The mask is in front of whatever its objects lie on, which is how highlight.frag knows that they do.
    program_.set("leastRank", setting.pass == Pass::Mask ? DepthRanks::highest + 1.0 : 0.0);
    gl_.glLineWidth(std::clamp(static_cast<float>(std::floor(look.pixelRatio)), 1.0F, widestLine_));
    if (look.section) {
        std::array<glm::vec4, 6> sides{};
        std::ranges::transform(look.section->sides(), sides.begin(), [&](const Plane& side) {
            const Plane plane = side.before({look.view.axes(), look.view.camera().eye});
            return glm::vec4(plane.normal, plane.offset);
        });
        program_.set("section", sides);
    }
}

SurfaceProgram::Maps SurfaceProgram::mapsOf(const Setting& setting, const Style& style) {
    const Material& material = ownMaterial(setting, style);
    Maps maps{};
    if (showsMaterials(setting) || material.hasCutOuts(style.vertexAlpha)) {
        maps[Material::BaseColour] = textures_.texture(material, Material::BaseColour);
    }
    if (showsMaterials(setting) && !setting.sketch && !material.unlit && style.kind == Primitive::Triangles) {
        for (const auto slot :
             {Material::MetallicRoughness, Material::Normal, Material::Occlusion, Material::Emissive}) {
            maps.at(slot) = textures_.texture(material, slot);
        }
    }
    return maps;
}

std::vector<Program::Option> SurfaceProgram::optionsFor(const Setting& setting, const Surface& surface,
                                                        const Maps& maps) const {
    const Look& look = setting.look;
    const Style& style = surface.style;
    const bool coloured = setting.pass == Pass::Solid || setting.pass == Pass::Glass;
    const bool overridden = coloured && setting.materialOverride.kind != MaterialOverride::None;
    const bool ghost = coloured && setting.materialOverride.ghostly();
    const bool backFaces = coloured && !ghost && look.shading == Shading::BackFaces;
    const bool triangles = style.kind == Primitive::Triangles;
    const bool faces = look.faces && setting.pass != Pass::Glass;
    return {{"GLASS", setting.pass == Pass::Glass},
            {"COLOURED", coloured},
            {"NORMALS", setting.pass == Pass::Solid && !setting.sketch},
            {"OVERRIDDEN", overridden},
            {"GHOST", ghost},
            {"PAPER", coloured && look.shading == Shading::HiddenLine && !overridden},
            {"MAPPED", maps != Maps()},
            {"COLOUR_MAP", maps[Material::BaseColour] != nullptr},
            {"FINISH_MAP", maps[Material::MetallicRoughness] != nullptr},
            {"NORMAL_MAP", maps[Material::Normal] != nullptr},
            {"OCCLUSION_MAP", maps[Material::Occlusion] != nullptr},
            {"EMISSIVE_MAP", maps[Material::Emissive] != nullptr},
            {"CUT_OUT", ownMaterial(setting, style).hasCutOuts(style.vertexAlpha)},
            {"SECTION", look.section.has_value()},
            {"BACK_FACES", backFaces},
            {"POINTS", style.kind == Primitive::Points},
            {"TRIANGLES", triangles},
            {"RANKED", triangles && (setting.scene.ranked() || setting.pass == Pass::Mask)},
            {"BOXES", surface.form == Surface::Boxes},
            {"DOTS", surface.form == Surface::Dots},
            {"FACES", faces},
            {"REAL_FACES", faces && triangles && surface.form == Surface::Real},
            {"ONLY_FACES", faces && setting.pass == Pass::Mask && maskedFaces_ != 0},
            {"SURFACE", coloured && triangles},
            {"UNLIT", coloured && style.unlit && !backFaces && !overridden},
            {"MATT", !showsMaterials(setting) || style.matt}};
}

bool SurfaceProgram::prepare(const Setting& setting, const Surface& surface) {
    return program_.prepare(optionsFor(setting, surface, mapsOf(setting, surface.style)));
}

void SurfaceProgram::use(Setting& setting, const Surface& surface) {
    if (std::exchange(setting.surface, surface) == surface) {
        return;
    }
    const Maps maps = mapsOf(setting, surface.style);
    const unsigned variant = program_.use(optionsFor(setting, surface, maps));
    if (std::exchange(setting.variant, variant) != variant) {
        setView(setting);
    }
    setMaterial(setting, surface.style, maps);
}

void SurfaceProgram::setMaterial(const Setting& setting, const Style& style, const Maps& maps) {
    const Material& material = ownMaterial(setting, style);
    const GpuTexture* finish = textures_.texture(material, Material::MetallicRoughness);
    const bool lacksItsFinish = finish != nullptr && maps[Material::MetallicRoughness] == nullptr;
    const bool lacksItsGlow = material.textures[Material::Emissive].exists() && maps[Material::Emissive] == nullptr;
    const bool overridden = setting.materialOverride.kind != MaterialOverride::None;
    program_.set("blended", material.alphaMode == AlphaMode::Blend && !overridden);
    program_.set("finishFactor", lacksItsFinish ? glm::vec2(finish->mean.b, finish->mean.g) : glm::vec2(1));
    program_.set("emissive", lacksItsGlow || overridden ? glm::vec3(0) : material.emission());
    if (material.hasCutOuts(style.vertexAlpha)) {
        program_.set("cutOutBelow", double{material.cutOutBelow()});
        program_.set("vertexAlpha", style.vertexAlpha);
    }
    if (maps != Maps()) {
        setMaps(material, maps);
    }
}

void SurfaceProgram::setMaps(const Material& material, const Maps& maps) {
    static constexpr std::array<Program::Uniform, Material::SlotCount> samplers{"colourMap", "finishMap", "normalMap",
                                                                                "occlusionMap", "emissiveMap"};
    std::array<glm::vec4, std::size_t{2} * Material::SlotCount> layouts{}; // as in maps.glsl
    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        if (maps.at(slot) == nullptr) {
            continue;
        }
        const Texture& texture = material.textures.at(slot);
        program_.setTexture(samplers.at(slot), static_cast<int>(slot), maps.at(slot)->name);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapOf(texture.wrap[0]));
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapOf(texture.wrap[1]));
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.pixelated ? GL_NEAREST : GL_LINEAR);
        const glm::mat3 rows = glm::transpose(texture.uvTransform());
        layouts.at(2 * slot) = {rows[0], texture.uvSet};
        layouts.at(2 * slot + 1) = {rows[1], texture.strength};
    }
    program_.set("layouts", layouts);
}

} // namespace lariat
