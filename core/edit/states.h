#pragma once

#include "core/edit/edit.h"

namespace lariat {

/// Sets `hiddenFlag` or `lockedFlag` on the topmost of `nodes`.
[[nodiscard]] Edit setFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// Clears it on each of `nodes`.
[[nodiscard]] Edit clearFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag);
/// Hides everything but `nodes` and the groups that they are in.
[[nodiscard]] Edit isolate(const Scene& scene, const NodeSet& nodes);

/// The objects that are the spaces of a building. They arrive hidden, since they fill its rooms.
[[nodiscard]] NodeSet roomsOf(const Scene& scene);

/// Keeps `set`, in place of any of its name.
[[nodiscard]] Edit storeSet(const Scene& scene, const SelectionSet& set);
[[nodiscard]] Edit removeSet(const Scene& scene, const std::string& name);

} // namespace lariat
