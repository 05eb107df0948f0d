#pragma once

#include "core/query/key.h"
#include "core/scene/ifc_elements.h"

#include <numeric>
#include <variant>

namespace lariat {

/// What an object has for a key: nothing, a number, or text.
using KeyValue = std::variant<std::monostate, double, std::string>;

/// As a table shows a property, which may be null.
[[nodiscard]] KeyValue statedValue(const Property* property);
/// Empty for nothing.
[[nodiscard]] std::string textOf(const KeyValue& value);
/// The order of a sorted column: numbers, then texts in their natural order, and nothing last even when `descending`.
[[nodiscard]] bool comesBefore(const KeyValue& a, const KeyValue& b, bool descending = false);

/// The finite number that all of `text` spells, if it has few enough digits to be one rather than an identifier.
[[nodiscard]] std::optional<double> numberIn(std::string_view text);

/// Without the noise that arithmetic leaves: measures have 7 digits, heights are in whole micrometres, and properties
/// have 12 digits unless they are whole. Queries compare, and tables show, only such numbers.
[[nodiscard]] double roundedFor(QueryKey::Kind kind, double number);

[[nodiscard]] inline bool isSideOfBox(QueryKey::Kind kind) {
    return kind >= QueryKey::Width && kind <= QueryKey::Height;
}

/// Whether a layer of a wall is an IfcBuildingElementPart, or an IfcWall.
enum class LayerClass { Own, OfElement };

/// The values that some objects have for one key. Measures are taken at once, and the rest is read when asked for.
class KeyValues {
public:
    KeyValues(Scene scene, QueryKey key, const NodeSet& objects, Progress& progress,
              LayerClass layers = LayerClass::Own);

    [[nodiscard]] const QueryKey& key() const { return key_; }
    /// One value, where a query tests several: all its materials in a list; for `path` the groups above it; of the
    /// properties, the one that `QueryKey::findIn` gives.
    [[nodiscard]] KeyValue of(NodeId object) const;
    /// Whether the key adds up, or a file calls it a quantity of any of `objects`, or of what they stand in for.
    [[nodiscard]] bool addsUpIn(std::span<const NodeId> objects) const;
    /// The symbol of its unit there, if it has one.
    [[nodiscard]] QString unitIn(std::span<const NodeId> objects) const;

private:
    /// A node's own, or else that of what it stands in for, even if that is a quantity. Null if there is none.
    [[nodiscard]] const Property* nearestProperty(NodeId id) const;

    Scene scene_;
    QueryKey key_;
    std::vector<double> measures_;            ///< by id; NaN where there is none
    std::vector<std::string_view> inherited_; ///< by id
    StandIns standIns_;
    bool classesByElement_;
};

/// Objects, sorted into a group for each value.
class ValueGroups {
public:
    /// In the order of `comesBefore`. `objects` are among those of `values`.
    ValueGroups(const KeyValues& values, const NodeSet& objects, Progress& progress, bool descending = false);

    /// Divides each group by the values of a further key, which are then the groups' values.
    void divideBy(const KeyValues& values, Progress& progress);

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] const KeyValue& value(std::size_t group) const { return values_[group]; }
    [[nodiscard]] std::span<const NodeId> objects(std::size_t group) const {
        return std::span(objects_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }
    /// One group after another.
    [[nodiscard]] const std::vector<NodeId>& objects() const { return objects_; }

private:
    std::vector<KeyValue> values_;
    std::vector<NodeId> objects_;
    std::vector<std::size_t> starts_{0};
};

/// The numbers from 0 up to `count` in the order of their values, equal ones as they came.
template <class ValueAt>
[[nodiscard]] std::vector<std::uint32_t> orderByValue(std::size_t count, const ValueAt& valueAt, bool descending,
                                                      Progress& progress) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        progress.report(0.5);
        return comesBefore(valueAt(a), valueAt(b), descending);
    });
    return order;
}

} // namespace lariat
