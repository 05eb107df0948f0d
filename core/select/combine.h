#pragma once

#include "core/scene/scene.h"

namespace lariat {

// A selection holds objects and groups, all selectable. A selected group has all of its selectable descendants
// selected.

enum class Combine { Replace, Add, Remove, Toggle, Intersect };

/// The selection after `picked`, with all that is in its groups, is combined with it.
[[nodiscard]] NodeSet combine(const Scene& scene, const NodeSet& selection, const NodeSet& picked, Combine how);

/// The largest part of `nodes` that is a selection.
[[nodiscard]] NodeSet settled(const Scene& scene, const NodeSet& nodes);

/// Adds the groups all of whose content is in `nodes`. One with something hidden or locked in it stays out, so that an
/// edit does not reach that.
[[nodiscard]] NodeSet withFullGroups(const Scene& scene, const NodeSet& nodes);

/// What an edit of `nodes` as a whole acts on. It adds each group all of whose objects are among them, so that its
/// pivot, bones and markers go along, and the skeletons that move only them. Locks and IFC's spatial structure stop
/// that.
[[nodiscard]] NodeSet withCompleteGroups(const Scene& scene, const NodeSet& nodes);

/// Adds only those of them that are one element, whose parts show in place of its body.
[[nodiscard]] NodeSet withFilledElements(const Scene& scene, const NodeSet& nodes);

[[nodiscard]] NodeSet selectAll(const Scene& scene);
[[nodiscard]] NodeSet selectInverse(const Scene& scene, const NodeSet& selection);
/// One level up from the topmost selected nodes. A model stays selected.
[[nodiscard]] NodeSet selectParents(const Scene& scene, const NodeSet& selection);
/// One level down. An object or an empty group stays selected.
[[nodiscard]] NodeSet selectChildren(const Scene& scene, const NodeSet& selection);

} // namespace lariat
