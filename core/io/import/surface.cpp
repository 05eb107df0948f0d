#include "core/io/import/surface.h"

namespace lariat {
namespace {

/// `colour`, or white if it is null, with the alpha of `opacity`, or its brightness if it has no alpha.
ImagePtr withAlpha(const ImagePtr& colour, const Image& opacity) {
    const glm::u64vec2 size(colour ? colour->size() : opacity.size());
    const glm::u64vec2 maskSize(opacity.size());
    std::vector<std::uint8_t> pixels = colour ? colour->pixels() : std::vector<std::uint8_t>(size.x * size.y * 4, 255);
    const std::vector<std::uint8_t> mask = opacity.pixels();
    for (std::size_t i = 0; i < size.x * size.y; ++i) {
        const glm::u64vec2 texel = glm::u64vec2(i % size.x, i / size.x) * maskSize / size;
        pixels[i * 4 + 3] = mask[(texel.y * maskSize.x + texel.x) * 4 + (opacity.opaque() ? 1 : 3)];
    }
    return std::make_shared<const Image>(colour ? colour->name() : opacity.name(), Image::encodePng(size, pixels));
}

/// Whether a good part of it is evenly half clear, as glass is. The soft edges of a cut-out are thin and steep.
bool isTranslucent(const Image& image) {
    const glm::ivec2 size = image.size();
    std::int64_t count = 0;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const float alpha = image.alphaAt({x, y});
            const auto isLevel = [&](const glm::ivec2& next) {
                return std::abs(image.alphaAt(glm::min(next, size - 1)) - alpha) < 0.02F;
            };
            count += alpha > 0.06F && alpha < 0.94F && isLevel({x + 1, y}) && isLevel({x, y + 1}) ? 1 : 0;
        }
    }
    return count * 20 > std::int64_t{size.x} * size.y;
}

/// Normals mostly point out of the surface, which makes their picture blue.
bool holdsNormals(const Image& image) {
    const std::vector<std::uint8_t> pixels = image.pixels();
    std::int64_t blueness = 0;
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        blueness += pixels[i + 2] - (pixels[i] + pixels[i + 1]) / 2;
    }
    return blueness > 32 * std::ssize(pixels) / 4;
}

} // namespace

float roughnessOf(float shininess) {
    return std::pow(2 / (std::max(finiteOr(shininess, 0), 0.0F) + 2), 0.25F);
}

void useOpacity(Material& material, const Texture& opacity) {
    Texture& base = material.textures[Material::BaseColour];
    if (opacity.image && opacity.image != base.image) {
        const ImagePtr merged = withAlpha(base.image, *opacity.image);
        base = base.image ? base : opacity;
        base.image = merged;
    }
    if (material.colour.a < 1) {
        material.alphaMode = AlphaMode::Blend;
    } else if (opacity.image && !base.image->opaque()) {
        material.alphaMode = isTranslucent(*base.image) ? AlphaMode::Blend : AlphaMode::Mask;
    }
}

void useBumpMap(Material& material, const Texture& bump, Warnings& warnings) {
    if (bump.image && holdsNormals(*bump.image)) {
        material.textures[Material::Normal] = bump;
    } else if (bump.image) {
        warnAboutOtherMaps(warnings);
    }
}

void warnAboutOtherMaps(Warnings& warnings) {
    warnings.add(Text::tr("Specular, gloss, height and separate metal or roughness maps were left out."));
}

void clampValues(Material& material) {
    const auto limit = [](float& value, float low, float high) { value = std::clamp(finiteOr(value, 1), low, high); };
    if (const float brightest = finiteOr(std::max({material.emissive.r, material.emissive.g, material.emissive.b}), 1);
        brightest > 1) { // cutting each channel off would change the hue
        material.emissive /= brightest;
        material.emissiveStrength *= brightest;
    }
    for (float* value : {&material.colour.r, &material.colour.g, &material.colour.b, &material.colour.a,
                         &material.emissive.r, &material.emissive.g, &material.emissive.b, &material.metallic,
                         &material.roughness, &material.transmission}) {
        limit(*value, 0, 1);
    }
    limit(material.alphaCutoff, 0, 1e9F);
    limit(material.emissiveStrength, 0, 1e9F);
    forEachTexture(material, [&](Texture& texture) {
        for (float* value : {&texture.offset.x, &texture.offset.y, &texture.scale.x, &texture.scale.y,
                             &texture.rotation, &texture.strength}) {
            limit(*value, -1e9F, 1e9F);
        }
    });
}

} // namespace lariat
