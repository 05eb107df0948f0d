#include "core/io/import/assimp/conversion.h"

#include "core/io/import/assimp/collada.h"
#include "core/io/import/surface.h"

#include <assimp/GltfMaterial.h>

#include <QtEndian>

namespace lariat::assimp {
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

/// `aiMaterial::Get` would write all of a colour's numbers into the room for one, and in Assimp 6 takes any key that
/// starts with the one asked for.
std::vector<float> rawNumbers(const aiMaterial& from, const std::string& key) {
    std::vector<float> numbers;
    for (const aiMaterialProperty* property : std::span(from.mProperties, from.mNumProperties)) {
        if (textOf(property->mKey) != "$raw." + key) {
            continue;
        }
        for (unsigned at = 0; at + 4 <= property->mDataLength; at += 4) {
            if (property->mType == aiPTI_Float) {
                numbers.push_back(qFromUnaligned<float>(property->mData + at));
            } else if (property->mType == aiPTI_Integer) {
                numbers.push_back(static_cast<float>(qFromUnaligned<qint32>(property->mData + at)));
            }
        }
    }
    return numbers;
}

/// Maya's standard surface, Arnold's, Stingray and 3ds Max's physical material leave FBX's own colours unset. Assimp
/// passes theirs on under the names that they have in the file.
void takeShaderValues(Material& material, const aiMaterial& from) {
    const auto number = [&](const std::string& key, float fallback) {
        const std::vector<float> numbers = rawNumbers(from, key);
        return numbers.empty() ? fallback : numbers.front();
    };
    const auto colour = [&](const std::string& key, const glm::vec3& fallback, const std::string& weight) {
        const std::vector<float> rgb = rawNumbers(from, key);
        return rgb.size() < 3 ? fallback : glm::vec3(rgb[0], rgb[1], rgb[2]) * number(weight, 1);
    };
    glm::vec3 base = colourOf(from, material.colour, AI_MATKEY_BASE_COLOR);
    base = colour("Maya|baseColor", base, "Maya|base");
    base = colour("3dsMax|Parameters|base_color", base, "3dsMax|Parameters|base_weight");
    base = colour("3dsMax|main|baseColor", base, {});
    const float cover = colour("Maya|opacity", glm::vec3(number("Maya|opacity", 1)), {}).g;
    material.colour = {base, material.colour.a * plausibleOpacity(cover)};
    material.emissive = colour("Maya|emissionColor", material.emissive, "Maya|emission");
    material.metallic = number("Maya|metalness", number("3dsMax|Parameters|metalness", material.metallic));
    material.roughness = number("Maya|specularRoughness", number("3dsMax|Parameters|roughness", material.roughness));
    material.transmission = number("Maya|transmission", number("3dsMax|Parameters|transparency", 0));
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

std::string nameOf(const aiMaterial& material) {
    const std::string name = material.GetName().C_Str();
    return name.substr(0, name.find(copyMark));
}

} // namespace

Materials::Materials(const aiScene& from, const Facts& facts, const Source& source, SceneBuilder& to)
    : from_(from), facts_(facts), source_(source), to_(to), isGltf_(isGltf(from)) {}

MaterialId Materials::idOf(const aiMesh& mesh) {
    const auto all = arrayOf(from_.mMaterials, from_.mNumMaterials);
    const std::size_t authored = all.size() - (isGltf_ && !all.empty() ? 1 : 0); // the last stands for "no material"
    const aiMaterial* material = mesh.mMaterialIndex < authored ? all[mesh.mMaterialIndex] : nullptr;
    return material == nullptr || nameOf(*material) == AI_DEFAULT_MATERIAL_NAME ? none : idOf(*material, mesh);
}

MaterialId Materials::idOf(const aiMaterial& material, const aiMesh& mesh) {
    const auto labels = facts_.uvLabels.find(textOf(mesh.mName));
    secondUvSet_.reset();
    if (uvSetOf(mesh, 1) != nullptr) {
        secondUvSet_ = labels != facts_.uvLabels.end() && labels->second.size() > 1 ? labels->second[1] : 1;
    }
    const auto [entry, fresh] = converted_.try_emplace({&material, secondUvSet_});
    if (fresh) {
        entry->second = to_.addMaterial(convert(material));
    }
    return entry->second;
}

Material Materials::convert(const aiMaterial& from) {
    Material material;
    material.name = authoredName(nameOf(from), source_);
    const bool hasBase = from.GetTextureCount(aiTextureType_BASE_COLOR) > 0;
    material.textures[Material::BaseColour] = texture(from, hasBase ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE);
    material.textures[Material::Emissive] = texture(from, aiTextureType_EMISSIVE);
    material.textures[Material::Normal] = texture(from, aiTextureType_NORMALS);
    material.colour = colourOf(from, material.colour, AI_MATKEY_COLOR_DIFFUSE);
    material.emissive = colourOf(from, glm::vec4(0), AI_MATKEY_COLOR_EMISSIVE);
    const float shininess = get(from, 0.0F, AI_MATKEY_SHININESS);
    material.roughness =
        get(from, shininess > 0 ? roughnessOf(shininess) : material.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
    material.metallic = get(from, 0.0F, AI_MATKEY_METALLIC_FACTOR);
    if (get(from, 0, AI_MATKEY_TWOSIDED) != 0) {
        material.sides = Sides::Two;
    }
    if (isGltf_) {
        takeGltfSurface(material, from);
    } else {
        takeSurface(material, from);
    }
    return material;
}

void Materials::takeGltfSurface(Material& material, const aiMaterial& from) {
    const aiString mode = get(from, aiString(), AI_MATKEY_GLTF_ALPHAMODE);
    if (textOf(mode) == "BLEND" || textOf(mode) == "MASK") {
        material.alphaMode = textOf(mode) == "BLEND" ? AlphaMode::Blend : AlphaMode::Mask;
    }
    material.alphaCutoff = get(from, 0.5F, AI_MATKEY_GLTF_ALPHACUTOFF);
    material.transmission = get(from, 0.0F, AI_MATKEY_TRANSMISSION_FACTOR);
    material.textures[Material::MetallicRoughness] = texture(from, aiTextureType_METALNESS);
    material.textures[Material::Occlusion] = texture(from, aiTextureType_LIGHTMAP);
}

void Materials::takeSurface(Material& material, const aiMaterial& from) {
    if (!material.textures[Material::Normal].image) {
        useBumpMap(material, texture(from, aiTextureType_HEIGHT), source_.warnings);
    }
    for (const aiTextureType type : {aiTextureType_SPECULAR, aiTextureType_SHININESS, aiTextureType_DISPLACEMENT,
                                     aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS}) {
        if (from.GetTextureCount(type) > 0) {
            warnAboutOtherMaps(source_.warnings);
        }
    }
    material.colour.a = plausibleOpacity(get(from, material.colour.a, AI_MATKEY_OPACITY));
    takeShaderValues(material, from);
    // In these formats a texture takes the place of its colour.
    if (material.textures[Material::BaseColour].image) {
        material.colour = {1, 1, 1, material.colour.a};
    }
    if (material.textures[Material::Emissive].image) {
        material.emissive = glm::vec3(1);
    }
    const Texture opacity = texture(from, aiTextureType_OPACITY);
    const bool saysSo = source_.extension == "dae"; // Collada names a texture whose alpha counts as transparent too
    useOpacity(material, opacity.image || saysSo ? opacity : material.textures[Material::BaseColour]);
}

Texture Materials::texture(const aiMaterial& from, int type) {
    Texture texture;
    const aiString reference = get(from, aiString(), AI_MATKEY_TEXTURE(type, 0));
    if (reference.length > 0) {
        texture.image = image(reference.C_Str());
    } else if (const auto file = facts_.textureFiles.find({from.GetName().C_Str(), type});
               file != facts_.textureFiles.end()) {
        texture.image = image(file->second);
    }
    if (!texture.image) {
        return texture;
    }
    const auto bound = facts_.textureLabels.find({from.GetName().C_Str(), type});
    const int label = bound == facts_.textureLabels.end() ? get(from, 0, AI_MATKEY_UVWSRC(type, 0)) : bound->second;
    texture.uvSet = label == secondUvSet_ ? 1 : 0;
    texture.wrap = {wrapOf(get(from, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                    wrapOf(get(from, 0, AI_MATKEY_MAPPINGMODE_V(type, 0)))};
    constexpr int nearest = 9728;
    texture.pixelated = get(from, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == nearest;
    for (const char* key : {"$tex.scale", "$tex.strength", "$tex.file.strength"}) {
        texture.strength = get(from, texture.strength, key, type, 0);
    }
    aiUVTransform transform = get(from, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
    if (source_.extension == "fbx") { // Assimp passes its degrees on
        transform.mRotation = glm::radians(transform.mRotation);
    }
    setTransform(texture, transform);
    return texture;
}

ImagePtr Materials::image(const std::string& reference) {
    const auto [embedded, index] = from_.GetEmbeddedTextureAndIndex(reference.c_str());
    if (embedded == nullptr) {
        return source_.sidecars.image(toQString(source_.decodeName(reference)));
    }
    const auto [entry, fresh] = embedded_.try_emplace(index);
    if (fresh) {
        const QString name =
            toQString(source_.decodeName(textOf(embedded->mFilename))).replace('\\', '/').section('/', -1);
        entry->second = source_.sidecars.embeddedImage(name.isEmpty() ? Text::tr("Image %1").arg(index + 1) : name,
                                                       bytesOf(*embedded));
    }
    return entry->second;
}

} // namespace lariat::assimp
