#pragma once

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
    PropertyList list_;
    std::size_t products_ = 0;
    std::unordered_map<const char*, Slot> slots_; ///< by interned key
};

} // namespace lariat::ifc
