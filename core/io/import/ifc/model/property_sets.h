#pragma once

#include "core/io/import/ifc/model/units.h"
#include "core/io/import/ifc/shapes/context.h"

namespace lariat::ifc {

using PropertyList = std::vector<const Property*>;

/// The set whose properties have keys of their names alone. It holds those that a user gave no set.
inline constexpr std::string_view looseSetName = "Lariat";

/// Whether it is a set with a list of properties or quantities, and not one whose properties are its attributes.
[[nodiscard]] inline bool isListingSet(const Entity& set) {
    return set.isAnyOf({"IFCPROPERTYSET", "IFCELEMENTQUANTITY"});
}
// Of such a set.
[[nodiscard]] std::size_t placeOfMembers(const Entity& set);
/// What the keys of its members start with: its name and a dot.
[[nodiscard]] std::string keyPrefixOf(const Entity& set);

/// The upper-case type of the number of an IfcPhysicalSimpleQuantity. Empty for anything else.
[[nodiscard]] std::string measureOfQuantity(const Entity& quantity);

/// Reads sets of properties and quantities, each of them once, with keys of the form `Set.Name`.
/// Measures are turned into SI units.
class PropertySets {
public:
    PropertySets(const Units& units, PropertyPool& pool, Faults& faults)
        : units_(units), pool_(pool), faults_(faults) {}

    /// Of an IfcPropertySetDefinition.
    const PropertyList& operator[](const Entity& set);

    /// Adds one text, number, boolean or word under `key`, unless it is unset. `measure` is its upper-case type.
    void addValue(PropertyList& list, const std::string& key, const Value& value, std::string_view measure = {},
                  const Value& unit = {});

private:
    struct Spelled {
        std::string text;
        Property::Type type = Property::Text;
        std::string_view unit{};
    };

    [[nodiscard]] Spelled spell(const Value& value, std::string_view measure, const Value& unit) const;
    [[nodiscard]] std::string jsonArray(const Value& values, const Value& unit) const;
    /// The same as `addValue`, but a blank if it is unset, which overrides what an element's type has.
    void addStated(PropertyList& list, const std::string& key, const Value& value, const Value& unit);
    void addMembers(PropertyList& list, const std::string& prefix, const Value& members);
    void addProperty(PropertyList& list, const std::string& key, const Entity& property);
    void addList(PropertyList& list, const std::string& key, const Value& values, const Value& unit);
    void addPredefined(PropertyList& list, const Entity& set);

    const Units& units_;
    PropertyPool& pool_;
    Faults& faults_;
    std::unordered_map<std::uint32_t, PropertyList> known_;
    std::size_t groupsInSet_ = 0; ///< complex properties met so far in the set that is being read
    std::size_t depth_ = 0;       ///< of those
};

} // namespace lariat::ifc
