#include "core/io/export/gltf_parts.h"

namespace lariat::gltf {
namespace {

using tinygltf::Value;

Value pairOf(const glm::vec2& values) {
    return Value(Value::Array{Value(shortened(values.x)), Value(shortened(values.y))});
}

/// What differs from the defaults of KHR_texture_transform.
Value::Object transformOf(const Texture& texture) {
    Value::Object transform;
    if (texture.offset != glm::vec2(0)) {
        transform["offset"] = pairOf(texture.offset);
    }
    if (texture.scale != glm::vec2(1)) {
        transform["scale"] = pairOf(texture.scale);
    }
    if (texture.rotation != 0) {
        transform["rotation"] = Value(shortened(texture.rotation));
    }
    return transform;
}

int wrapCode(Wrap wrap) {
    constexpr std::array codes{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                               TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
    return codes[static_cast<std::size_t>(wrap)];
}

template <class T>
auto fraction(const T& value) {
    return shortened(glm::clamp(value, 0.0F, 1.0F));
}

} // namespace

void Materials::use(const std::string& extension) {
    if (std::ranges::count(model_.extensionsUsed, extension) == 0) {
        model_.extensionsUsed.push_back(extension);
    }
}

int Materials::imageIndex(const Image& image) {
    const auto [entry, isNew] = images_.try_emplace(&image);
    if (isNew) {
        tinygltf::Image described;
        described.name = image.name();
        described.mimeType = image.isJpeg() ? "image/jpeg" : "image/png";
        described.bufferView = buffer_.addFile(image.portableBytes());
        entry->second = add(model_.images, std::move(described));
    }
    return entry->second;
}

int Materials::samplerIndex(const Texture& texture) {
    tinygltf::Sampler sampler;
    sampler.wrapS = wrapCode(texture.wrap[0]);
    sampler.wrapT = wrapCode(texture.wrap[1]);
    sampler.magFilter = texture.pixelated ? TINYGLTF_TEXTURE_FILTER_NEAREST : -1;
    if (sampler == tinygltf::Sampler()) {
        return -1;
    }
    const auto found = std::ranges::find(model_.samplers, sampler);
    return found == model_.samplers.end() ? add(model_.samplers, sampler)
                                          : static_cast<int>(found - model_.samplers.begin());
}

template <class Info>
void Materials::describe(const Texture& texture, Info& info) {
    if (!texture.image) {
        return;
    }
    tinygltf::Texture described;
    described.source = imageIndex(*texture.image);
    described.sampler = samplerIndex(texture);
    const auto [entry, isNew] = textures_.try_emplace({described.source, described.sampler});
    if (isNew) {
        entry->second = add(model_.textures, std::move(described));
    }
    info.index = entry->second;
    info.texCoord = texture.uvSet;
    if (const Value::Object transform = transformOf(texture); !transform.empty()) {
        info.extensions["KHR_texture_transform"] = Value(transform);
        use("KHR_texture_transform");
    }
}

int Materials::indexOf(MaterialId id) {
    const auto [entry, isNew] = materials_.try_emplace(id);
    if (!isNew) {
        return entry->second;
    }
    const Material& source = scene_.material(id);
    tinygltf::Material material;
    material.name = source.name;
    material.doubleSided = source.sides == Sides::Two;
    material.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}[static_cast<std::size_t>(source.alphaMode)];
    if (source.alphaMode == AlphaMode::Mask) {
        material.alphaCutoff = shortened(std::max(source.alphaCutoff, 0.0F));
    }
    const float glow = std::max(static_cast<float>(maxComponent(source.emissive)), 1.0F);
    material.emissiveFactor = fraction(source.emissive / glow);
    if (glow > 1) {
        material.extensions["KHR_materials_emissive_strength"] =
            Value(Value::Object{{"emissiveStrength", Value(shortened(glow))}});
        use("KHR_materials_emissive_strength");
    }
    tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    pbr.baseColorFactor = fraction(source.colour);
    pbr.metallicFactor = fraction(source.metallic);
    pbr.roughnessFactor = fraction(source.roughness);
    describe(source.textures[Material::BaseColour], pbr.baseColorTexture);
    describe(source.textures[Material::MetallicRoughness], pbr.metallicRoughnessTexture);
    describe(source.textures[Material::Normal], material.normalTexture);
    describe(source.textures[Material::Occlusion], material.occlusionTexture);
    describe(source.textures[Material::Emissive], material.emissiveTexture);
    material.normalTexture.scale = shortened(source.textures[Material::Normal].strength);
    material.occlusionTexture.strength = fraction(source.textures[Material::Occlusion].strength);
    entry->second = add(model_.materials, std::move(material));
    return entry->second;
}

} // namespace lariat::gltf
