#pragma once

#include "core/query/values.h"

namespace lariat {

/// A scene's objects under one heading for each value of a key. A heading has an id that no node has.
class Headings {
public:
    static constexpr NodeId firstId = 0xC0000000;
    [[nodiscard]] static bool isHeading(NodeId id) { return id >= firstId && id != none; }

    Headings(const Scene& scene, const QString& key, Progress& progress);

    [[nodiscard]] NodeId endId() const { return firstId + static_cast<NodeId>(groups_.size()); }
    /// Empty for the objects that have no value.
    [[nodiscard]] std::string valueOf(NodeId heading) const { return textOf(groups_.value(heading - firstId)); }
    /// By rising id.
    [[nodiscard]] std::span<const NodeId> objectsOf(NodeId heading) const { return groups_.objects(heading - firstId); }
    /// `none` for what is no object.
    [[nodiscard]] NodeId headingOf(NodeId id) const { return id < headingOf_.size() ? headingOf_[id] : none; }

    /// What the objects of a heading have in common.
    struct State {
        NodeFlags flags = hiddenFlag | lockedFlag;
        bool allSelected = true;
        bool anySelected = false;
    };
    [[nodiscard]] const State& stateOf(NodeId heading) const { return states_[heading - firstId]; }
    void updateStates(const Scene& scene, const NodeSet& selection);

private:
    ValueGroups groups_;
    std::vector<NodeId> headingOf_;
    std::vector<State> states_;
};

} // namespace lariat
