#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/model/property_sets.h"
#include "core/io/import/ifc/model/relations.h"

namespace lariat::ifc {

/// A product's name, or else its class without "Ifc".
[[nodiscard]] std::string nameOf(const Entity& product);

/// Gathers all that a file says of each product into properties.
class Descriptions {
public:
    Descriptions(const part21::File& file, const Units& units, const Relations& relations, PropertyPool& pool,
                 Faults& faults);

    /// `space` is the room that holds it, if one does.
    [[nodiscard]] PropertiesPtr of(const Entity& product, const std::optional<Entity>& space);

private:
    void addText(std::string_view key, std::string_view text);
    /// A property takes the place of an earlier one with its key.
    void addAll(const PropertyList& properties);
    void addIdentity(const Entity& product);
    [[nodiscard]] PropertyList mapConversion();

    struct Slot {
        std::size_t product = 0; ///< the count of products when the key was last seen
        std::size_t place = 0;
    };

    const part21::File& file_;
    const Relations& relations_;
    PropertyPool& pool_;
    Faults& faults_;
    PropertySets sets_;
    std::unordered_map<std::uint32_t, double> densities_; ///< by material
    PropertyList list_;
    std::size_t products_ = 0;
    std::unordered_map<const char*, Slot> slots_; ///< by interned key
};

/// The project, or anything that can stand in it.
struct Product {
    Entity entity;
    MeshId mesh = none;
    Affine frame{};    ///< of its mesh, in the world
    PlacedMesh body{}; ///< without geometry if it has no mesh
};

/// Adds an object for each product with a mesh, and a group for each that has such products under it.
/// What stands in a space is put beside it, since a space is an object. Places come hidden, and so does the body of a
/// whole that its parts fill. `products` are in the file's order.
void addTree(const std::vector<Product>& products, const Relations& relations, Descriptions& descriptions,
             SceneBuilder& scene, Warnings& warnings);

} // namespace lariat::ifc
