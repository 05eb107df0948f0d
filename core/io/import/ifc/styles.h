#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/model/relations.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/textures.h"
#include "core/io/import/part21/file.h"

#include <map>
#include <tuple>

namespace lariat::ifc {

/// The surface styles of a file, and what they are laid on. Once it is made, any thread may read it.
class Styles {
public:
    Styles(const part21::File& file, const Source& source, Faults& faults);

    /// Of a representation item, or of an IfcMaterial. It may be `noStyle`.
    [[nodiscard]] Style ofItem(const Entity& item) const { return styleOfEntity_[item.index()]; }
    /// Of the first that has one.
    [[nodiscard]] Style ofMaterials(const std::vector<Entity>& materials) const;
    /// Of each face of a tessellated set, if it has a colour map.
    [[nodiscard]] std::vector<Style> ofFaces(const Entity& faceSet) const;
    /// Whether a style only stands for the shape aspect of its name, whose material each product states for itself.
    [[nodiscard]] bool isAspect(Style style) const { return style >= firstAspect_; }
    /// The IfcIndexedTextureMap of a tessellated set.
    [[nodiscard]] std::optional<Entity> textureMapOf(const Entity& faceSet) const;
    /// What is done to texture coordinates first. Nothing if the style has no texture.
    [[nodiscard]] std::optional<Affine> textureTransformOf(Style style) const;
    /// Its name may be empty.
    [[nodiscard]] const Material& material(Style style) const { return materials_[style]; }

private:
    struct ColourMap {
        std::vector<Style> colours;
        Value indices;
    };

    Style add(const std::string& name, const Vec3& rgb, double opacity);
    /// The first surface style in a list of presentation styles, but one for the front before one for the back.
    Style among(const Value& styles, bool assigned = false);
    Style surfaceStyle(const Entity& style);
    void addMaterialStyles(const Entity& definition);
    void addColourMap(const Entity& map);
    Style withTextures(Style plain, const Entity& textured);
    void addAspects(const part21::File& file, Faults& faults);

    TextureReader textures_;
    std::unordered_map<std::uint32_t, Entity> textureMaps_;
    std::unordered_map<Style, Affine> textureTransforms_;
    Style firstAspect_ = none;
    std::vector<Style> styleOfEntity_;
    std::unordered_map<std::uint32_t, ColourMap> colourMaps_;
    std::vector<Material> materials_{Material()};
    std::map<std::pair<std::string, std::array<float, 4>>, Style> byLook_;
};

/// Sets the colour, which is linear, and makes it glass if that is not opaque.
void paint(Material& material, const glm::vec4& colour);

/// Gives meshes their materials, and adds each pairing of the two to the scene once.
class MeshMaterials {
public:
    MeshMaterials(const Styles& styles, const Relations& relations, SceneBuilder& scene)
        : styles_(styles), relations_(relations), scene_(scene) {}

    /// `mesh` has styles for materials. Where it has none it gets `inherited`, or else the style of one of the
    /// product's materials, or else a plain colour.
    [[nodiscard]] MeshId dress(BuiltMesh mesh, Style inherited, const Entity& product);

private:
    [[nodiscard]] Material unstyled(const Entity& product, const std::vector<Entity>& materials) const;

    const Styles& styles_;
    const Relations& relations_;
    SceneBuilder& scene_;
    std::map<std::tuple<const Geometry*, std::array<double, 3>, std::vector<MaterialId>>, MeshId> meshes_;
};

} // namespace lariat::ifc
