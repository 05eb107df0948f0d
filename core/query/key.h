#pragma once

#include "core/query/text_match.h"
#include "core/scene/ifc_elements.h"

#include <QStringList>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace lariat {

/// Something that an object may have a value for: one of the built-in keys, or a property.
class QueryKey {
public:
    enum Kind {
        Name,
        MaterialName,
        Path,
        ModelLabel,
        Storey,
        Assembly, ///< at some level
        Size,
        Width,
        Depth,
        Height,
        Area,
        Footprint,
        Side,
        Volume,
        Mass,
        Triangles,
        Bottom,
        Top,
        Stated
    };

    /// The key that a user means by `name`, which has no quotes. After a leading dot it is always a property.
    /// "sum(KEY)" is KEY, to be added up in a table.
    explicit QueryKey(const QString& name = "name");
    /// The key that finds this property, even if it is called as a built-in key is.
    [[nodiscard]] static QueryKey ofProperty(std::string_view key);
    /// Reads "name, class, IFC GUID". Quotes hold commas. Throws `Error` if an entry is empty.
    [[nodiscard]] static std::vector<QueryKey> parseList(const QString& text);

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Whether it is a number that follows from the geometry.
    [[nodiscard]] bool isMeasure() const { return kind_ >= Size && kind_ <= Top; }
    /// Whether it is `class`.
    [[nodiscard]] bool isClass() const;
    /// Whether an object has it from a group above it.
    [[nodiscard]] bool isInherited() const { return kind_ >= ModelLabel && kind_ <= Assembly; }
    /// Whether a total of it means something, whatever the file says of it.
    [[nodiscard]] bool addsUp() const { return summed_ || (kind_ >= Area && kind_ <= Triangles); }
    /// Of an assembly: 1 for what lies directly in a model's top.
    [[nodiscard]] std::uint32_t level() const { return level_; }
    /// "m", "m²", "m³", "kg", or nothing.
    [[nodiscard]] QString unit() const;
    [[nodiscard]] const QString& name() const { return name_; }
    /// As a word of a query.
    [[nodiscard]] QString text() const;

    /// Whether it stands for the property with this key: by the whole key, or by all that follows a dot in it.
    [[nodiscard]] bool finds(std::string_view key) const;
    [[nodiscard]] bool findsWhole(std::string_view key) const;
    /// Of those that it finds, the one that it names whole, or else the first. Null if there is none.
    [[nodiscard]] const Property* findIn(Properties::View properties) const;
    /// A node's own. One of `standIns` that has none has that of its whole, unless that is a quantity.
    [[nodiscard]] const Property* findFor(const Scene& scene, NodeId id, const StandIns& standIns) const;
    /// The key that a new property gets from it.
    [[nodiscard]] const std::string& propertyKey() const { return property_; }

    bool operator==(const QueryKey&) const = default;

private:
    QString name_;
    Kind kind_ = Stated;
    std::string property_;
    std::string_view ifcProperty_; ///< that it stands for as well
    std::uint32_t level_ = 0;
    bool summed_ = false;
};

[[nodiscard]] QStringList builtInKeyNames();

/// By id, the node at an assembly level that each live node is or lies in. An object above that level stands for
/// itself.
[[nodiscard]] std::vector<NodeId> assembliesAt(const Scene& scene, std::uint32_t level);
/// By id, what each live node has for a key that is inherited; empty if it has nothing. The texts are the scene's.
[[nodiscard]] std::vector<std::string_view> inheritedTexts(const Scene& scene, const QueryKey& key);

/// Remembers what a test said of the properties that it saw lately. Since they are interned, a million objects need few
/// tests, and the rest of their properties are known by address, without being read.
template <class Test>
class PropertyMemo {
public:
    explicit PropertyMemo(Test test) : test_(std::move(test)) {}

    [[nodiscard]] bool holdsForAny(Properties::View properties) {
        return std::ranges::any_of(properties, [&](const Property& property) {
            Slot& slot = slots_[reinterpret_cast<std::uintptr_t>(&property) / sizeof(Property) % slotCount];
            if (slot.property != &property) {
                slot = {&property, test_(property)};
            }
            return slot.holds;
        });
    }

private:
    struct Slot {
        const Property* property = nullptr;
        bool holds = false;
    };
    static constexpr std::size_t slotCount = 2048;

    Test test_;
    std::vector<Slot> slots_ = std::vector<Slot>(slotCount);
};

} // namespace lariat
