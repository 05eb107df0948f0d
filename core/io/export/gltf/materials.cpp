#include "core/io/export/gltf/materials.h"

#include "core/io/export/gltf/extras.h"

namespace lariat::gltf_export {
namespace {

template <class T>
T fraction(const T& value) {
    return glm::clamp(value, 0.0F, 1.0F);
}

/// How far the emissive colour exceeds 1, which glTF wants in its strength.
float glowOf(const Material& material) {
    return std::max(static_cast<float>(maxComponent(material.emissive)), 1.0F);
}

JsonWriter samplerOf(const Texture& texture) {
    constexpr int nearest = 9728;
    constexpr int linear = 9729;
    constexpr std::array minFilters{nearest, linear, 9984, 9985, 9986, 9987}; // the last four use mipmaps
    constexpr std::array wraps{10497, 33071, 33648};                          // in the order of `Wrap`
    const bool hasMinFilter = std::ranges::count(minFilters, texture.minFilter) > 0;
    JsonWriter sampler;
    if (texture.pixelated || hasMinFilter) {
        sampler.member("magFilter", texture.pixelated ? nearest : linear);
    }
    return sampler.member("minFilter", hasMinFilter ? texture.minFilter : 0, 0)
        .member("wrapS", wraps[static_cast<std::size_t>(texture.wrap[0])], wraps[0])
        .member("wrapT", wraps[static_cast<std::size_t>(texture.wrap[1])], wraps[0]);
}

} // namespace

void MaterialWriter::writeExtension(JsonWriter& out, const std::string& name, const JsonWriter& members,
                                    bool required) {
    parts_.extensions[name] |= required;
    out.key(name).beginObject().raw(members.text()).endObject();
}

/// Of `image`, or of `ktx2` if that is null.
std::size_t MaterialWriter::imageIndex(const Image* image, const QByteArray& ktx2, const JsonWriter& extras) {
    const auto [view, isNew] = fileViews_.try_emplace(image != nullptr ? static_cast<const void*>(image) : ktx2.data());
    if (isNew) {
        const QByteArray bytes = image == nullptr ? ktx2 : (image->isWebp() ? image->bytes() : image->portableBytes());
        view->second = parts_.buffer.addFile({bytes.data(), static_cast<std::size_t>(bytes.size())});
    }
    JsonWriter json;
    if (image == nullptr) {
        json.member("mimeType", "image/ktx2");
    } else {
        json.member("name", image->name(), "")
            .member("mimeType", image->isWebp() ? "image/webp" : (image->isJpeg() ? "image/jpeg" : "image/png"));
    }
    return parts_.images.addOnce(json.member("bufferView", view->second).raw(extras.text()));
}

std::size_t MaterialWriter::textureIndex(const std::string& key, const Texture& texture, const Extras& extras) {
    JsonWriter json;
    JsonWriter sampler = samplerOf(texture);
    writeExtras(sampler, extras, key + "/sampler");
    if (!sampler.text().empty()) {
        json.member("sampler", parts_.samplers.addOnce(sampler));
    }
    JsonWriter imageExtras;
    writeExtras(imageExtras, extras, key + "/image");
    JsonWriter extensions;
    if (texture.image) {
        const JsonWriter source = JsonWriter().member("source", imageIndex(texture.image.get(), {}, imageExtras));
        if (texture.image->isWebp()) {
            writeExtension(extensions, "EXT_texture_webp", source, true);
        } else {
            json.raw(source.text());
        }
    }
    if (!texture.ktx2.isEmpty()) {
        const std::size_t source = imageIndex(nullptr, texture.ktx2, texture.image ? JsonWriter() : imageExtras);
        writeExtension(extensions, "KHR_texture_basisu", JsonWriter().member("source", source), !texture.image);
    }
    writeExtras(json.object("extensions", extensions), extras, key + "/texture");
    return parts_.textures.addOnce(json);
}

void MaterialWriter::writeTexture(JsonWriter& out, const std::string& key, const Texture& texture,
                                  const Extras& extras) {
    if (!texture.exists()) {
        return;
    }
    JsonWriter info;
    info.member("index", textureIndex(key, texture, extras)).member("texCoord", int{texture.uvSet}, 0);
    if (key == "occlusionTexture") {
        info.member("strength", fraction(texture.strength), 1);
    } else if (key == "normalTexture" || key.ends_with("NormalTexture")) {
        info.member("scale", texture.strength, 1);
    }
    JsonWriter transform;
    transform.member("offset", texture.offset, glm::vec2(0))
        .member("rotation", texture.rotation, 0)
        .member("scale", texture.scale, glm::vec2(1));
    JsonWriter extensions;
    if (!transform.text().empty()) {
        writeExtension(extensions, "KHR_texture_transform", transform);
    }
    writeExtras(info.object("extensions", extensions), extras, key);
    out.object(key, info);
}

JsonWriter MaterialWriter::extensionsOf(const Material& material) {
    std::map<std::string, JsonWriter> byName;
    for (const MaterialExtension& extension : material.extensions) {
        JsonWriter& members = byName[extension.name] = {};
        for (const auto& [key, json] : membersOf(extension.json)) {
            members.key(key).raw(json);
        }
        for (const auto& [key, texture] : extension.textures) {
            writeTexture(members, key, texture, material.extras);
        }
        if (extension.name == "KHR_materials_pbrSpecularGlossiness") { // these are the material's own, and editable
            members.member("diffuseFactor", fraction(material.colour))
                .member("glossinessFactor", fraction(1 - material.roughness));
            writeTexture(members, "diffuseTexture", material.textures[Material::BaseColour], material.extras);
        }
    }
    if (material.unlit) {
        byName["KHR_materials_unlit"] = {};
    }
    if (const float strength = std::clamp(material.emissiveStrength * glowOf(material), 0.0F, 1e30F); strength != 1) {
        byName["KHR_materials_emissive_strength"] = JsonWriter().member("emissiveStrength", strength);
    }
    if (material.transmission > 0) {
        byName["KHR_materials_transmission"] =
            JsonWriter().member("transmissionFactor", fraction(material.transmission));
    }
    JsonWriter extensions;
    for (const auto& [name, members] : byName) {
        writeExtension(extensions, name, members);
    }
    return extensions;
}

void MaterialWriter::dress(JsonWriter& primitive, JsonWriter& extensions, const Material& material, bool showsItsBack) {
    primitive.member("material", indexOf(material, showsItsBack));
    std::map<std::size_t, JsonWriter> variantsByMaterial;
    for (const auto& [name, other] : material.variants) {
        variantsByMaterial[indexOf(other ? *other : material, showsItsBack)].value(parts_.variantCalled(name));
    }
    JsonWriter mappings;
    for (const auto& [index, variants] : variantsByMaterial) {
        mappings.beginObject().member("material", index).array("variants", variants).endObject();
    }
    extensions.object(variantsExtension, JsonWriter().array("mappings", mappings));
}

std::size_t MaterialWriter::indexOf(const Material& material, bool showsItsBack) {
    const bool twoSided = material.sides == Sides::Unstated ? showsItsBack : material.sides == Sides::Two;
    const auto [entry, isNew] = materials_.try_emplace({&material, twoSided});
    if (!isNew) {
        return entry->second;
    }
    const auto texture = [&](JsonWriter& out, const char* key, Material::Slot slot) {
        writeTexture(out, key, material.textures[slot], material.extras);
    };
    JsonWriter pbr;
    pbr.member("baseColorFactor", fraction(material.colour), glm::vec4(1))
        .member("metallicFactor", fraction(material.metallic), 1)
        .member("roughnessFactor", fraction(material.roughness), 1);
    texture(pbr, "baseColorTexture", Material::BaseColour);
    texture(pbr, "metallicRoughnessTexture", Material::MetallicRoughness);
    writeExtras(pbr, material.extras, "pbr");

    JsonWriter json;
    json.member("name", material.name, "")
        .object("pbrMetallicRoughness", pbr)
        .member("emissiveFactor", fraction(material.emissive / glowOf(material)), glm::vec3(0))
        .member("doubleSided", twoSided, false);
    if (material.alphaMode == AlphaMode::Mask) {
        json.member("alphaMode", "MASK").member("alphaCutoff", std::max(material.alphaCutoff, 0.0F), 0.5F);
    } else if (material.alphaMode == AlphaMode::Blend) {
        json.member("alphaMode", "BLEND");
    }
    texture(json, "normalTexture", Material::Normal);
    texture(json, "occlusionTexture", Material::Occlusion);
    texture(json, "emissiveTexture", Material::Emissive);
    writeExtras(json.object("extensions", extensionsOf(material)), material.extras, "material");
    return entry->second = parts_.materials.addOnce(json);
}

} // namespace lariat::gltf_export
