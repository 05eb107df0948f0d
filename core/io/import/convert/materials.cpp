#include "core/io/import/convert/materials.h"

#include "core/io/import/convert/values.h"
#include "core/io/import/surface.h"

#include <assimp/GltfMaterial.h>

namespace lariat::convert {
namespace {

template <class T>
T get(const aiMaterial& material, const T& fallback, const char* key, unsigned type, unsigned index) {
    T value = fallback;
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}

glm::vec4 colourOf(const aiMaterial& material, const glm::vec4& fallback, const char* key, unsigned type,
                   unsigned index) {
    const aiColor4D colour = get(material, aiColor4D(fallback.r, fallback.g, fallback.b, fallback.a), key, type, index);
    return {colour.r, colour.g, colour.b, colour.a};
}

Wrap wrapOf(int mode) {
    if (mode == aiTextureMapMode_Mirror) {
        return Wrap::Mirror;
    }
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : Wrap::Clamp;
}

/// Assimp's transform turns the other way, about the image's centre, and its v runs upward.
void setTransform(Texture& texture, const aiUVTransform& transform) {
    texture.scale = {transform.mScaling.x, transform.mScaling.y};
    texture.rotation = 0 - transform.mRotation;
    const double cosine = std::cos(double{texture.rotation});
    const double sine = std::sin(double{texture.rotation});
    texture.offset = {transform.mTranslation.x - 0.5 * texture.scale.x * (sine - cosine + 1),
                      0.5 * texture.scale.y * (sine + cosine - 1) + 1 - texture.scale.y - transform.mTranslation.y};
}

/// Stands in for refraction with blending, which is what makes a material glass to Lariat.
void useTransmission(Material& material, const aiMaterial& from, Warnings& warnings) {
    constexpr float clearestGlass = 0.25F; // the alpha that stands for its reflections
    // Metal lets no light through. Where a texture says what is metal, the factor is only an upper bound.
    const float metal = material.textures[Material::MetallicRoughness].image ? 0 : material.metallic;
    const float passing =
        std::clamp(get(from, 0.0F, AI_MATKEY_TRANSMISSION_FACTOR), 0.0F, 1.0F) * (1 - std::clamp(metal, 0.0F, 1.0F));
    if (!(passing > 0)) {
        return;
    }
    if (from.GetTextureCount(aiTextureType_TRANSMISSION) > 0) {
        warnings.add(Text::tr("Transmission that a texture confines to parts of a material was left out."));
        return;
    }
    const float coverage = material.alphaMode == AlphaMode::Blend ? material.colour.a : 1;
    material.colour.a = coverage * std::lerp(1.0F, clearestGlass, passing);
    material.alphaMode = AlphaMode::Blend;
    warnings.add(Text::tr("Glass made with transmission became a blended material, which does not refract."));
}

QByteArray bytesOf(const aiTexture& texture) {
    if (texture.mHeight == 0) {
        return {reinterpret_cast<const char*>(texture.pcData), texture.pcData == nullptr ? 0 : texture.mWidth};
    }
    std::vector<std::uint8_t> rgba;
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
        rgba.insert(rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return Image::encodePng(glm::ivec2(texture.mWidth, texture.mHeight), rgba);
}

} // namespace

MaterialId MaterialConverter::materialOf(const aiMesh& mesh) {
    const bool coloured = mesh.HasVertexColors(0);
    const auto [entry, fresh] = converted_.try_emplace({mesh.mMaterialIndex, coloured});
    if (!fresh) {
        return entry->second;
    }
    const auto all = arrayOf(from_.mMaterials, from_.mNumMaterials);
    const aiMaterial* from = mesh.mMaterialIndex < all.size() ? all[mesh.mMaterialIndex] : nullptr;
    const std::string name = from == nullptr ? "" : from->GetName().C_Str();
    Material material;
    if (const auto mended = mended_.materials.find(mended_.format == Format::Ply ? "" : name);
        mended != mended_.materials.end()) {
        material = mended->second;
    } else if (mended_.format == Format::Gltf) {
        if (mesh.mMaterialIndex + 1 < all.size()) { // the last stands for "no material"
            material = convertGltf(*from);
            material.name = material.name.empty() ? Text::tr("Material %1").arg(mesh.mMaterialIndex + 1).toStdString()
                                                  : material.name;
        }
    } else if (from != nullptr && name != AI_DEFAULT_MATERIAL_NAME && mended_.format != Format::Ply) {
        material = convertOther(*from);
        material.name = mended_.format == Format::Ifc ? decodeIfcText(material.name) : material.name;
    }
    if (coloured && material == Material()) {
        material.name = Text::tr("Vertex colours").toStdString();
        material.colour = glm::vec4(1);
    } else if (material.name.empty()) {
        material.name = (material == Material() ? Text::tr("Default") : Text::tr("Material")).toStdString();
    }
    return entry->second = add(std::move(material));
}

MaterialId MaterialConverter::add(Material material) {
    clampValues(material);
    const std::size_t hash = qHashMulti(0, material.name, material.colour.r, material.colour.g, material.colour.b);
    for (auto [known, end] = byHash_.equal_range(hash); known != end; ++known) {
        if (to_.materials[known->second] == material) {
            return known->second;
        }
    }
    return byHash_.emplace(hash, to_.add(std::move(material)))->second;
}

Material MaterialConverter::convertGltf(const aiMaterial& from) {
    Material material;
    material.name = authoredName(viewOf(from.GetName()));
    material.colour = colourOf(from, glm::vec4(1), AI_MATKEY_COLOR_DIFFUSE);
    material.emissive = colourOf(from, glm::vec4(0), AI_MATKEY_COLOR_EMISSIVE);
    material.metallic = get(from, 1.0F, AI_MATKEY_METALLIC_FACTOR);
    material.roughness = get(from, 1.0F, AI_MATKEY_ROUGHNESS_FACTOR);
    if (const float gloss = get(from, -1.0F, AI_MATKEY_GLOSSINESS_FACTOR); gloss >= 0) {
        material.metallic = 0;
        material.roughness = 1 - gloss;
    }
    const aiString mode = get(from, aiString(), AI_MATKEY_GLTF_ALPHAMODE);
    if (viewOf(mode) == "BLEND" || viewOf(mode) == "MASK") {
        material.alphaMode = viewOf(mode) == "BLEND" ? AlphaMode::Blend : AlphaMode::Mask;
    }
    material.alphaCutoff = get(from, 0.5F, AI_MATKEY_GLTF_ALPHACUTOFF);
    material.sides = get(from, 0, AI_MATKEY_TWOSIDED) != 0 ? Sides::Two : Sides::Unstated;
    material.textures = {texture(from, aiTextureType_DIFFUSE), texture(from, aiTextureType_METALNESS),
                         texture(from, aiTextureType_NORMALS), texture(from, aiTextureType_LIGHTMAP),
                         texture(from, aiTextureType_EMISSIVE)};
    useTransmission(material, from, source_.warnings);
    return material;
}

Material MaterialConverter::convertOther(const aiMaterial& from) {
    Material material;
    material.name = authoredName(viewOf(from.GetName()));
    const bool hasBase = from.GetTextureCount(aiTextureType_BASE_COLOR) > 0;
    material.textures[Material::BaseColour] = texture(from, hasBase ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE);
    material.textures[Material::Emissive] = texture(from, aiTextureType_EMISSIVE);
    material.textures[Material::Normal] = texture(from, aiTextureType_NORMALS);
    if (!material.textures[Material::Normal].image) {
        useBumpMap(material, texture(from, aiTextureType_HEIGHT), source_.warnings);
    }
    for (const aiTextureType type : {aiTextureType_SPECULAR, aiTextureType_SHININESS, aiTextureType_DISPLACEMENT,
                                     aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS}) {
        if (from.GetTextureCount(type) > 0) {
            warnAboutOtherMaps(source_.warnings);
        }
    }
    // In these formats a texture takes the place of its colour.
    const auto colour = [&](Material::Slot slot, const glm::vec4& stated) {
        return material.textures[slot].image ? glm::vec4(1) : stated;
    };
    material.colour = colour(Material::BaseColour, colourOf(from, material.colour, AI_MATKEY_COLOR_DIFFUSE));
    material.colour.a = plausibleOpacity(get(from, material.colour.a, AI_MATKEY_OPACITY));
    material.emissive = colour(Material::Emissive, colourOf(from, glm::vec4(0), AI_MATKEY_COLOR_EMISSIVE));
    const float shininess = get(from, 0.0F, AI_MATKEY_SHININESS);
    material.roughness =
        get(from, shininess > 0 ? roughnessOf(shininess) : material.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
    material.metallic = get(from, 0.0F, AI_MATKEY_METALLIC_FACTOR);
    material.sides = get(from, 0, AI_MATKEY_TWOSIDED) != 0 ? Sides::Two : Sides::Unstated;
    const Texture opacity = texture(from, aiTextureType_OPACITY);
    useOpacity(material, opacity.image ? opacity : material.textures[Material::BaseColour]);
    return material;
}

Texture MaterialConverter::texture(const aiMaterial& from, int type) {
    Texture texture;
    const aiString reference = get(from, aiString(), AI_MATKEY_TEXTURE(type, 0));
    texture.image = reference.length == 0 ? nullptr : image(reference.C_Str());
    if (!texture.image) {
        return texture;
    }
    texture.uvSet = get(from, 0, AI_MATKEY_UVWSRC(type, 0)) == 1 ? 1 : 0;
    texture.wrap = {wrapOf(get(from, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                    wrapOf(get(from, 0, AI_MATKEY_MAPPINGMODE_V(type, 0)))};
    constexpr int nearest = 9728;
    texture.pixelated = get(from, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == nearest;
    for (const char* key : {"$tex.scale", "$tex.strength", "$tex.file.strength"}) {
        texture.strength = get(from, texture.strength, key, type, 0);
    }
    setTransform(texture, get(from, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0)));
    return texture;
}

ImagePtr MaterialConverter::image(const std::string& reference) {
    const auto [embedded, index] = from_.GetEmbeddedTextureAndIndex(reference.c_str());
    if (embedded == nullptr) {
        return source_.companions.image(toQString(toUtf8(reference)));
    }
    const auto [entry, fresh] = embedded_.try_emplace(index);
    if (fresh) {
        const QString name = toQString(toUtf8(viewOf(embedded->mFilename))).replace('\\', '/').section('/', -1);
        entry->second = source_.companions.embeddedImage(name.isEmpty() ? Text::tr("Image %1").arg(index + 1) : name,
                                                         bytesOf(*embedded));
    }
    return entry->second;
}

} // namespace lariat::convert
