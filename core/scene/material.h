#pragma once

#include "core/scene/carried.h"
#include "core/scene/image.h"

#include <QString>
#include <array>
#include <optional>

namespace lariat {

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// An image and how it is laid on a mesh, with glTF's meanings.
struct Texture {
    ImagePtr image; ///< null if the material has no such texture, or none that can be shown
    std::uint8_t uvSet = 0;
    std::array<Wrap, 2> wrap{Wrap::Repeat, Wrap::Repeat};
    bool pixelated = false; ///< magnified without smoothing
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    float rotation = 0;          ///< in radians
    float strength = 1;          ///< of a normal or occlusion map
    std::uint16_t minFilter = 0; ///< glTF's code, or 0 if none was stated; kept for export
    QByteArray ktx2{};           ///< the picture as a KTX2 file, which is exported and never decoded

    [[nodiscard]] bool exists() const { return image || !ktx2.isEmpty(); }
    /// Takes a mesh's (u, v, 1) to the image's.
    [[nodiscard]] glm::mat3 uvTransform() const;
    /// The alpha of the texel under a mesh's `uv`.
    [[nodiscard]] float alphaAt(const glm::vec2& uv) const;
    /// Images compare by content.
    bool operator==(const Texture& other) const;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// Whether a surface is meant to be seen from behind, as its source says. Lariat draws and picks both sides.
enum class Sides : std::uint8_t { Unstated, One, Two };

/// One of glTF's `KHR_materials_*` that Lariat does not draw, and keeps for export.
struct MaterialExtension {
    std::string name;
    std::string json;                          ///< its object, less the textures
    std::map<std::string, Texture> textures{}; ///< by their keys in that object

    bool operator==(const MaterialExtension&) const = default;
};

struct MaterialVariant;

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
    Sides sides = Sides::Unstated;
    std::array<Texture, SlotCount> textures;
    bool unlit = false;
    float emissiveStrength = 1;
    float transmission = 0; ///< the share of light that passes through; shown by blending
    std::vector<MaterialExtension> extensions{};
    /// Of the "material", its "pbr" part, and each texture: "KEY", "KEY/texture", "KEY/sampler" and "KEY/image",
    /// where KEY is glTF's, such as "normalTexture".
    Extras extras{};
    std::vector<MaterialVariant> variants; ///< of KHR_materials_variants, for export
    bool removed = false;                  ///< kept in the scene only for undo

    /// The light that the surface gives off by itself, before any texture.
    [[nodiscard]] glm::vec3 emission() const { return emissive * emissiveStrength; }
    /// How much of what lies behind it the surface covers, before the alpha of its texture and vertices.
    [[nodiscard]] float opacity() const;

    // `vertexAlpha` is `Geometry::hasVertexAlpha` of the part that wears the material.

    /// Whether what lies behind shows through. A blended material whose alpha is 1 throughout does not.
    [[nodiscard]] bool isGlass(bool vertexAlpha = false) const {
        return opacity() < 1 || (alphaMode == AlphaMode::Blend && (vertexAlpha || hasTextureAlpha()));
    }
    /// Whether the surface may have holes. A mask whose own alpha is under its cutoff is all hole.
    [[nodiscard]] bool hasCutOuts(bool vertexAlpha = false) const {
        return alphaMode != AlphaMode::Opaque &&
               (vertexAlpha || hasTextureAlpha() || (alphaMode == AlphaMode::Mask && colour.a < alphaCutoff));
    }
    /// The surface is cut out where the alpha of its base colour texture, times that of its vertices, is below this.
    [[nodiscard]] float cutOutBelow() const;
    bool operator==(const Material& other) const;

private:
    [[nodiscard]] bool hasTextureAlpha() const {
        return textures[BaseColour].image && !textures[BaseColour].image->opaque();
    }
};

/// What takes the place of a material when a viewer chooses the variant of this name.
struct MaterialVariant {
    std::string name;
    std::optional<Material> material; ///< nothing if it stays, as it is by then. It has no variants itself

    bool operator==(const MaterialVariant&) const = default;
};

/// Calls `visit` for a material, and for each that its variants put in its place.
template <class AnyMaterial, class Visit>
void forEachLook(AnyMaterial& material, const Visit& visit) {
    visit(material);
    for (auto& variant : material.variants) {
        if (variant.material) {
            visit(*variant.material);
        }
    }
}

/// Calls `visit` for each texture of a material, those of its extensions and variants too, whether or not it exists.
template <class AnyMaterial, class Visit>
void forEachTexture(AnyMaterial& material, const Visit& visit) {
    forEachLook(material, [&](AnyMaterial& look) {
        for (auto& texture : look.textures) {
            visit(texture);
        }
        for (auto& extension : look.extensions) {
            for (auto& [key, texture] : extension.textures) {
                visit(texture);
            }
        }
    });
}

/// Conversions of one colour channel, from 0 to 1.
[[nodiscard]] float srgbToLinear(float value);
[[nodiscard]] float linearToSrgb(float value);
/// And of all three, which are clamped to that first.
[[nodiscard]] glm::vec3 srgbToLinear(const glm::vec3& colour);
[[nodiscard]] glm::vec3 linearToSrgb(const glm::vec3& colour);
/// The linear colour of three sRGB values from 0 to 255.
[[nodiscard]] glm::vec3 colourOfBytes(const glm::uvec3& bytes);
/// "#rrggbb", in sRGB.
[[nodiscard]] QString hexColour(const glm::vec3& linear);

} // namespace lariat
