#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"
#include "core/io/import/part21/file.h"
#include "core/scene/material.h"

#include <map>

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

} // namespace lariat::ifc
