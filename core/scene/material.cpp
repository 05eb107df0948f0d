#include "core/scene/material.h"

#include <algorithm>
#include <tuple>

namespace lariat {
namespace {

int texelOf(float coordinate, Wrap wrap, int size) {
    if (wrap == Wrap::Repeat) {
        coordinate = glm::fract(coordinate);
    } else if (wrap == Wrap::Mirror) {
        coordinate = 1 - std::abs(glm::mod(coordinate, 2.0F) - 1);
    }
    return coordinate > 0 ? std::min(static_cast<int>(std::min(coordinate, 1.0F) * static_cast<float>(size)), size - 1)
                          : 0;
}

} // namespace

glm::mat3 Texture::uvTransform() const {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {glm::vec3(cosine, -sine, 0) * scale.x, glm::vec3(sine, cosine, 0) * scale.y, glm::vec3(offset, 1)};
}

float Texture::alphaAt(const glm::vec2& uv) const {
    const glm::vec3 place = uvTransform() * glm::vec3(uv, 1);
    return image->alphaAt({texelOf(place.x, wrap[0], image->size().x), texelOf(place.y, wrap[1], image->size().y)});
}

bool Texture::operator==(const Texture& other) const {
    const auto settings = [](const Texture& t) {
        return std::tie(t.uvSet, t.wrap, t.pixelated, t.offset, t.scale, t.rotation, t.strength, t.minFilter, t.ktx2);
    };
    const bool sameImage = image == other.image || (image && other.image && image->bytes() == other.image->bytes());
    return sameImage && settings(*this) == settings(other);
}

bool Material::operator==(const Material&) const = default;

float Material::opacity() const {
    constexpr float clearestGlass = 0.25F; // stands for its reflections
    // Metal lets no light through. Where a texture says what is metal, the factor is only an upper bound.
    const float passing = transmission * (textures[MetallicRoughness].exists() ? 1 : 1 - metallic);
    return (alphaMode == AlphaMode::Blend ? colour.a : 1) * (1 - passing * (1 - clearestGlass));
}

float Material::cutOutBelow() const {
    if (alphaMode == AlphaMode::Opaque) {
        return 0;
    }
    // However faint the whole material is, its opaque texels are glass and not holes.
    return alphaMode == AlphaMode::Blend ? std::min(0.05F / std::max(colour.a, 1e-6F), 1.0F)
                                         : alphaCutoff / std::max(colour.a, 1e-6F);
}

float srgbToLinear(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

glm::vec3 srgbToLinear(const glm::vec3& colour) {
    const glm::vec3 srgb = glm::clamp(colour, 0.0F, 1.0F);
    return {srgbToLinear(srgb.r), srgbToLinear(srgb.g), srgbToLinear(srgb.b)};
}

glm::vec3 linearToSrgb(const glm::vec3& colour) {
    const glm::vec3 linear = glm::clamp(colour, 0.0F, 1.0F);
    return {linearToSrgb(linear.r), linearToSrgb(linear.g), linearToSrgb(linear.b)};
}

glm::vec3 colourOfBytes(const glm::uvec3& bytes) {
    return srgbToLinear(glm::vec3(bytes) / 255.0F);
}

QString hexColour(const glm::vec3& linear) {
    const glm::ivec3 bytes = glm::round(linearToSrgb(linear) * 255.0F);
    return QString::asprintf("#%02x%02x%02x", bytes.r, bytes.g, bytes.b);
}

} // namespace lariat
