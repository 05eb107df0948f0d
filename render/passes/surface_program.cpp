#include "render/passes/surface_program.h"

namespace lariat {
namespace {

GLint wrapOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? GL_REPEAT : (wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
}

float widestLine(Gl& gl) {
    GLint flags = 0;
    std::array<GLfloat, 2> range{1, 1};
    gl.glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    gl.glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, range.data());
    return (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0 ? 1 : range[1];
}

/// Whether it mirrors so little that a plainer shader gives the same picture.
bool isMatt(const Material& material) {
    return material.metallic == 0 && material.roughness >= 0.5F &&
           !material.textures[Material::MetallicRoughness].image;
}

bool showsMaterials(const SurfaceProgram::Setting& setting) {
    return (setting.pass == Pass::Solid || setting.pass == Pass::Glass) &&
           setting.materialOverride.kind == MaterialOverride::None && setting.look.shading != Shading::HiddenLine &&
           setting.look.shading != Shading::BackFaces;
}

} // namespace

SurfaceProgram::SurfaceProgram(Gl& gl, bool zeroToOne, GpuCache& cache)
    : gl_(gl), zeroToOne_(zeroToOne), program_(gl, "scene.vert", "scene.frag"), cache_(cache),
      widestLine_(widestLine(gl)) {}

void SurfaceProgram::setView(const Setting& setting) {
    const Look& look = setting.look;
    program_.set("projection", look.projection(zeroToOne_));
    program_.set("perspective", look.view.camera().orthographic() ? 0.0 : 1.0);
    program_.set("up", glm::vec3(look.toView().linear[1]));
    program_.set("xRay", look.shading == Shading::XRay);
    program_.set("pointSize", 2 * look.pixelRatio);
    program_.set("pixelSize", look.view.pixelSize(1));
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

SurfaceProgram::Maps SurfaceProgram::mapsOf(const Setting& setting, const Surface& surface) {
    const Material& material = surface.material;
    Maps maps{};
    if (showsMaterials(setting) || material.hasCutOuts(surface.vertexAlpha)) {
        maps[Material::BaseColour] = cache_.texture(material, Material::BaseColour);
    }
    if (showsMaterials(setting) && !setting.sketch && !material.unlit && surface.kind == Primitive::Triangles) {
        for (const auto slot :
             {Material::MetallicRoughness, Material::Normal, Material::Occlusion, Material::Emissive}) {
            maps.at(slot) = cache_.texture(material, slot);
        }
    }
    return maps;
}

void SurfaceProgram::use(Setting& setting, const Surface& surface) {
    const Look& look = setting.look;
    const Material& material = surface.material;
    const bool coloured = setting.pass == Pass::Solid || setting.pass == Pass::Glass;
    const bool overridden = coloured && setting.materialOverride.kind != MaterialOverride::None;
    const bool ghost = coloured && setting.materialOverride.ghostly();
    const bool backFaces = coloured && !ghost && look.shading == Shading::BackFaces;
    const bool cutOut = material.hasCutOuts(surface.vertexAlpha);
    const Maps maps = mapsOf(setting, surface);
    const bool mapped = std::ranges::any_of(maps, [](const GpuTexture* map) { return map != nullptr; });

    const bool faces = look.faces && setting.pass != Pass::Glass;
    const bool ownFaces = faces && surface.mesh != nullptr && surface.kind == Primitive::Triangles;
    const bool onlyFaces = faces && setting.pass == Pass::Mask && maskedFaces_ != 0;

    const unsigned variant = program_.use({{"GLASS", setting.pass == Pass::Glass},
                                           {"COLOURED", coloured},
                                           {"NORMALS", setting.pass == Pass::Solid && !setting.sketch},
                                           {"OVERRIDDEN", overridden},
                                           {"GHOST", ghost},
                                           {"PAPER", coloured && look.shading == Shading::HiddenLine && !overridden},
                                           {"MAPPED", mapped},
                                           {"COLOUR_MAP", maps[Material::BaseColour] != nullptr},
                                           {"FINISH_MAP", maps[Material::MetallicRoughness] != nullptr},
                                           {"NORMAL_MAP", maps[Material::Normal] != nullptr},
                                           {"OCCLUSION_MAP", maps[Material::Occlusion] != nullptr},
                                           {"EMISSIVE_MAP", maps[Material::Emissive] != nullptr},
                                           {"CUT_OUT", cutOut},
                                           {"SECTION", look.section.has_value()},
                                           {"BACK_FACES", backFaces},
                                           {"POINTS", surface.kind == Primitive::Points},
                                           {"SPLATS", surface.splats},
                                           {"FACES", faces},
                                           {"REAL_FACES", ownFaces && !surface.mesh->coarse},
                                           {"NEAR_FACES", ownFaces && surface.mesh->coarse},
                                           {"ONLY_FACES", onlyFaces},
                                           {"SURFACE", coloured && surface.kind == Primitive::Triangles},
                                           {"UNLIT", material.unlit && !backFaces && !overridden},
                                           {"MATT", !showsMaterials(setting) || isMatt(material)}});
    if (std::exchange(setting.variant, variant) != variant) {
        setView(setting);
    }
    if (faces) {
        program_.set("firstFace", static_cast<int>(surface.firstFace));
    }
    if (onlyFaces) {
        program_.setTexture("onlyFaces", Material::SlotCount, maskedFaces_);
    }

    // For a mesh that lacks them. Any draw that had them leaves their values undefined.
    gl_.glVertexAttrib4f(ColourAt, 1, 1, 1, 1);
    if (mapped) {
        gl_.glVertexAttrib2f(UvAt, 0, 0);
        gl_.glVertexAttrib2f(SecondUvAt, 0, 0);
        gl_.glVertexAttrib4f(TangentAt, 0, 0, 0, 0);
    }

    program_.set("extent", glm::vec3(surface.extent));
    if (cutOut) {
        program_.set("cutOutBelow", double{material.cutOutBelow()});
        program_.set("vertexAlpha", surface.vertexAlpha);
    }
    static const Material plain;
    setMaterial(overridden ? plain : material, maps);
    if (mapped) {
        setMaps(material, maps);
    }
}

void SurfaceProgram::setMaterial(const Material& material, const Maps& maps) {
    glm::vec2 finish(material.metallic, material.roughness);
    if (const GpuTexture* map = cache_.texture(material, Material::MetallicRoughness);
        map != nullptr && maps[Material::MetallicRoughness] == nullptr) {
        finish *= glm::vec2(map->mean.b, map->mean.g);
    }
    const bool lacksItsGlow = material.textures[Material::Emissive].exists() && maps[Material::Emissive] == nullptr;
    program_.set("baseColour", glm::vec4(glm::vec3(material.colour), material.opacity()));
    program_.set("blended", material.alphaMode == AlphaMode::Blend);
    program_.set("finish", finish);
    program_.set("emissive", lacksItsGlow ? glm::vec3(0) : material.emission());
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
