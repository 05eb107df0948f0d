#pragma once

#include "core/io/import/ifc/model/layers.h"
#include "core/io/import/ifc/model/property_sets.h"
#include "core/io/import/ifc/model/relations.h"
#include "core/mesh/geometry.h"
#include "core/scene/scene_data.h"

namespace lariat::ifc {

/// The project, or anything that can stand in it.
struct Product {
    Entity entity;
    MeshId mesh = none;
    Affine frame{};                ///< of its mesh, in the world
    PlacedMesh body{};             ///< without geometry if it has no mesh
    std::optional<double> level{}; ///< of a storey, in the world
};

/// A product's name, or else its class without "Ifc".
[[nodiscard]] std::string nameOf(const Entity& product);

/// Gathers all that a file says of each product into properties.
class Descriptions {
public:
    Descriptions(const part21::File& file, const Units& units, const Relations& relations, PropertyPool& pool,
                 Faults& faults);

    /// `space` is the room that holds it, if one does.
    [[nodiscard]] PropertiesPtr of(const Product& described, const std::optional<Entity>& space);

private:
    /// A library's type is its own.
    [[nodiscard]] std::optional<Entity> typeOf(const Entity& product) const;
    void addText(std::string_view key, std::string_view text);
    /// A property takes the place of an earlier one with its key.
    void addAll(const PropertyList& properties);
    /// One as a text, and several as a list.
    void addNames(std::string_view key, const std::vector<std::string>& names);
    void addLength(std::string_view key, double length);
    void addIdentity(const Entity& product);
    void addAttributes(const Entity& product);
    [[nodiscard]] PropertyList mapConversion();

    struct Slot {
        std::size_t product = 0; ///< the count of products when the key was last seen
        std::size_t place = 0;
    };

    const part21::File& file_;
    const Units& units_;
    const Relations& relations_;
    PropertyPool& pool_;
    Faults& faults_;
    PropertySets sets_;
    Layers layers_;
    std::unordered_map<std::uint32_t, double> densities_; ///< by material
    PropertyList list_;
    std::size_t products_ = 0;
    std::unordered_map<const char*, Slot> slots_; ///< by interned key
};

} // namespace lariat::ifc
