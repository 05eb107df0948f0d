#pragma once

#include "core/scene/image.h"

#include <array>

namespace lariat {

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// An image and how it is laid on a mesh, with glTF's meanings.
struct Texture {
    ImagePtr image; ///< null if the material has no such texture
    std::uint8_t uvSet = 0;
    std::array<Wrap, 2> wrap{Wrap::Repeat, Wrap::Repeat};
    bool pixelated = false; ///< magnified without smoothing
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    float rotation = 0; ///< in radians
    float strength = 1; ///< of a normal or occlusion map

    /// Takes a mesh's (u, v, 1) to the image's.
    [[nodiscard]] glm::mat3 uvTransform() const;
    /// The alpha of the texel under a mesh's `uv`.
    [[nodiscard]] float alphaAt(const glm::vec2& uv) const;
    /// Images compare by content.
    bool operator==(const Texture& other) const;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's metallic-roughness material.
struct Material {
    enum Slot : std::uint8_t { BaseColour, MetallicRoughness, Normal, Occlusion, Emissive, SlotCount };

    std::string name;
    glm::vec4 colour{0.8F, 0.8F, 0.8F, 1}; ///< linear RGBA
    glm::vec3 emissive{0};
    float metallic = 0;
    float roughness = 0.6F;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false; ///< kept for export; Lariat draws and picks both sides
    std::array<Texture, SlotCount> textures;
    bool removed = false; ///< kept in the scene only for undo

    /// Whether what lies behind shows through. A blended material whose alpha is 1 throughout does not.
    [[nodiscard]] bool isGlass() const { return alphaMode == AlphaMode::Blend && (colour.a < 1 || hasTextureAlpha()); }
    /// Whether the base colour texture may cut holes.
    [[nodiscard]] bool hasCutOuts() const { return alphaMode != AlphaMode::Opaque && hasTextureAlpha(); }
    /// The surface is cut out where the texture's alpha is below this.
    [[nodiscard]] float cutOutBelow() const;
    bool operator==(const Material&) const = default;

private:
    [[nodiscard]] bool hasTextureAlpha() const {
        return textures[BaseColour].image && !textures[BaseColour].image->opaque();
    }
};

/// Conversions of one colour channel, from 0 to 1.
[[nodiscard]] float srgbToLinear(float value);
[[nodiscard]] float linearToSrgb(float value);

} // namespace lariat
