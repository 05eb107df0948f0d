#pragma once

#include "core/query/values.h"

#include <map>

namespace lariat {

/// The layers of walls and slabs, which a take-off counts as the elements that they make up.
class Layers {
public:
    /// `scene` must outlive this.
    explicit Layers(const Scene& scene);

    /// How many things `objects` are.
    [[nodiscard]] std::size_t count(std::span<const NodeId> objects) const;
    /// What a row is to sum up for them: the value of each, but one for an element where those of its layers would not
    /// come to that.
    [[nodiscard]] std::vector<KeyValue> terms(const KeyValues& values, std::span<const NodeId> objects) const;

private:
    /// The layers of each element that has all of them among `objects`. Plaster on both faces of a wall is twice there.
    [[nodiscard]] std::map<NodeId, std::vector<NodeId>> wholeElementsAmong(std::span<const NodeId> objects) const;
    /// Nothing if their own values add up.
    [[nodiscard]] KeyValue valueAsOne(const QueryKey& key, NodeId element, std::span<const NodeId> layers) const;

    const Scene& scene_;
    StandIns elements_;                              ///< by layer
    std::unordered_map<NodeId, std::size_t> counts_; ///< of each element's layers
};

} // namespace lariat
