#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace lariat {

/// A fact that a model states about a node, such as its IFC class. Its texts belong to a `PropertyStore`.
struct Property {
    enum Type : std::uint8_t {
        Text,
        Json,     ///< the JSON of anything but a string, from a glTF file's extras. `info` prints it as text
        Scalar,   ///< a finite number, `true` or `false`, as JSON writes them
        Quantity, ///< a number that adds up from object to object, as those of IFC's quantity sets do
    };

    std::string_view key;
    std::string_view value;
    Type type = Text;
    std::string_view unit{}; ///< the symbol of a number's SI unit, where the file says what it measures

    /// Stands for there being no value under `key`. A node's own list holds none such.
    [[nodiscard]] static Property blank(std::string_view key) { return {key, {}, Json}; }
    [[nodiscard]] bool isBlank() const { return type == Json && value.empty(); }
    [[nodiscard]] bool isBoolean() const { return type != Text && (value == "true" || value == "false"); }

    bool operator==(const Property&) const = default;
};

/// The key of the property that gives an object its mass, in kilograms a cubic metre.
inline constexpr std::string_view densityKey = "density";

inline constexpr std::string_view ifcClassKey = "IFC class";
inline constexpr std::string_view ifcGuidKey = "IFC GUID";
/// These two may be lists.
inline constexpr std::string_view systemKey = "IFC system";
inline constexpr std::string_view layerKey = "IFC layer";
/// Attributes of an IFC element that hold any text, so that a user may change them.
inline constexpr std::string_view descriptionKey = "IFC description";
inline constexpr std::string_view objectTypeKey = "IFC object type";
inline constexpr std::string_view tagKey = "IFC tag";

/// Of a storey: the height of its floor in its model's own axes. Of a project: the size of the unit of those.
inline constexpr std::string_view levelKey = "IFC level";
inline constexpr std::string_view ifcUnitKey = "IFC unit";
/// Of a room, say, whose name is its number.
inline constexpr std::string_view longNameKey = "IFC long name";

/// The texts of a property that is a list of them, as an object's systems are. Empty for any other.
[[nodiscard]] std::vector<std::string> membersOf(const Property& property);

/// Owns properties and their texts, none of which ever moves.
struct PropertyStore {
    std::deque<std::string> texts;
    std::deque<Property> properties;
    std::unordered_set<std::shared_ptr<const PropertyStore>> borrowed; ///< that its lists point into as well
};

/// The properties of a node, in the model's order. Each costs a pointer, since a large building has millions and few
/// distinct ones.
class Properties {
    struct Follow {
        const Property& operator()(const Property* property) const { return *property; }
    };

public:
    using View = std::ranges::transform_view<std::span<const Property* const>, Follow>;

    /// The lists point into `store`.
    Properties(std::shared_ptr<const PropertyStore> store, std::vector<const Property*> list,
               std::vector<const Property*> originals = {})
        : store_(std::move(store)), list_(std::move(list)), originals_(std::move(originals)) {}

    [[nodiscard]] View view() const { return {list_, {}}; }
    /// For each key that the user has set or removed, what the model's file has, which may be a blank.
    [[nodiscard]] View originals() const { return {originals_, {}}; }
    /// For each of those, what is there now.
    [[nodiscard]] std::vector<Property> changes() const;

private:
    friend class PropertyPool;

    std::shared_ptr<const PropertyStore> store_;
    std::vector<const Property*> list_;
    std::vector<const Property*> originals_;
};

/// Null for a node without properties.
using PropertiesPtr = std::shared_ptr<const Properties>;

/// The one with just this key, or a blank.
[[nodiscard]] Property propertyIn(Properties::View properties, std::string_view key);

/// Makes the properties of one model, keeping each text and each property once. One thread at a time may use it.
class PropertyPool {
public:
    /// Copies the texts. Equal properties give the same pointer, and equal keys the same `key.data()`.
    const Property* intern(const Property& property);
    /// Of what `intern` gave. Null if that is nothing.
    [[nodiscard]] PropertiesPtr list(std::vector<const Property*> interned) const;
    /// `intern` for each, then `list`.
    [[nodiscard]] PropertiesPtr copy(std::span<const Property> properties);
    /// `list` with the user's `changes`, of which a blank removes its key. One that brings back the file's value is a
    /// change no longer.
    [[nodiscard]] PropertiesPtr changed(const PropertiesPtr& list, std::span<const Property> changes);

private:
    struct ByValue {
        std::size_t operator()(const Property* property) const;
        bool operator()(const Property* a, const Property* b) const { return *a == *b; }
    };

    std::string_view internText(std::string_view text);

    std::shared_ptr<PropertyStore> store_ = std::make_shared<PropertyStore>();
    std::unordered_set<std::string_view> texts_;
    std::unordered_set<const Property*, ByValue, ByValue> properties_;
};

} // namespace lariat
