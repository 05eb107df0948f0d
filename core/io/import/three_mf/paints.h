#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/three_mf/package.h"

#include <span>

// How 3MF lays colours and textures over one another. Colours are linear RGBA.

namespace lariat::three_mf {

struct Layer {
    glm::vec4 colour{1};
    ImagePtr image{}; ///< takes the place of the colour
    bool multiplies = false;
    bool isMaterial = false; ///< the others are first blended among themselves, and then laid over it
};

/// Of layers without images, lowest first. It is opaque.
[[nodiscard]] glm::vec4 blended(std::span<const Layer> layers);

/// One image of them all, as large as the largest. At least one must have an image. Throws `Error` if one is damaged.
[[nodiscard]] ImagePtr baked(std::span<const Layer> layers);

/// What one entry of a property group does to a triangle's corner.
struct Paint {
    MaterialId material = none; ///< `none` for a bare colour
    glm::vec4 colour{1};        ///< linear
    std::optional<glm::vec2> uv{};
};

/// Reads each property group once, on first use: base materials, colours, textures, and mixtures and layers of those.
class Paints {
public:
    Paints(Package& package, const Source& source, SceneBuilder& scene)
        : package_(package), source_(source), scene_(scene) {}

    /// Null, with a warning, if there is no such entry. It stays where it is.
    [[nodiscard]] const Paint* find(const ModelPart& part, std::uint32_t group, std::uint32_t index);
    /// A material of just that colour, named by it.
    [[nodiscard]] MaterialId materialOf(const glm::vec4& colour);

private:
    struct Group {
        std::vector<Paint> paints;
        bool ofMaterials = false;
        Texture texture{};
    };

    [[nodiscard]] const Group& groupOf(const ModelPart& part, std::uint32_t id);
    /// The same for any kind but multiproperties, which hold no others of their kind.
    [[nodiscard]] const Group& layerOf(const ModelPart& part, std::uint32_t id);
    [[nodiscard]] Group readBases(const ModelPart& part, const Xml& element);
    [[nodiscard]] Group readComposites(const ModelPart& part, const Xml& element);
    [[nodiscard]] Group readCoordinates(const ModelPart& part, const Xml& element);
    [[nodiscard]] Group readMultis(const ModelPart& part, const Xml& element);
    [[nodiscard]] ImagePtr imageAt(std::string_view path);
    [[nodiscard]] MaterialId materialOf(const Texture& texture);

    Package& package_;
    const Source& source_;
    SceneBuilder& scene_;
    std::map<Xml, Group> groups_;
    std::map<std::string_view, ImagePtr> images_;
};

} // namespace lariat::three_mf
