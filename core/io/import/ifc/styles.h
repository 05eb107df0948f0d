#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/part21/file.h"

#include <map>
#include <tuple>

namespace lariat::ifc {

/// The surface styles of a file, and what they are laid on. Once it is made, any thread may read it.
class Styles {
public:
    Styles(const part21::File& file, Faults& faults, Warnings& warnings);

    /// Of a representation item, or of an IfcMaterial. It may be `noStyle`.
    [[nodiscard]] Style ofItem(const Entity& item) const { return styleOfEntity_[item.index()]; }
    /// Of each face of a tessellated set, if it has a colour map.
    [[nodiscard]] std::vector<Style> ofFaces(const Entity& faceSet) const;
    /// Its name may be empty.
    [[nodiscard]] const Material& material(Style style) const { return materials_[style]; }

private:
    struct ColourMap {
        std::vector<Style> colours;
        Value indices;
    };

    Style add(const std::string& name, const Value& rgb, std::size_t first, double opacity);
    /// The first surface style in a list of presentation styles.
    Style among(const Value& styles, bool assigned = false);
    Style surfaceStyle(const Entity& style);
    void addMaterialStyles(const Entity& definition);
    void addColourMap(const Entity& map);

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
    MeshMaterials(const Styles& styles, SceneBuilder& scene) : styles_(styles), scene_(scene) {}

    /// `mesh` has styles for materials. Where it has none it gets `inherited`, or else the style of one of the
    /// product's `materials`, or else a plain colour.
    [[nodiscard]] MeshId dress(BuiltMesh mesh, Style inherited, const Entity& product,
                               const std::vector<Entity>& materials);

private:
    [[nodiscard]] Material unstyled(const Entity& product, const std::vector<Entity>& materials) const;

    const Styles& styles_;
    SceneBuilder& scene_;
    std::map<std::tuple<const Geometry*, std::array<double, 3>, std::vector<MaterialId>>, MeshId> meshes_;
};

} // namespace lariat::ifc
