#pragma once

#include "core/document/edit.h"

namespace lariat {

/// Adds `copyOfTop`, with a copy of all that is in `top`, and returns its id.
NodeId addCopy(Edit& edit, const Scene& scene, NodeId top, Node copyOfTop);

/// Binds copies of skinned objects to the copies of their bones. `copies` has what `addCopy` gave for each of `tops`.
void bindCopies(Edit& edit, const Scene& scene, std::span<const NodeId> tops, std::span<const NodeId> copies);

/// Gives a GUID of its own to each node that `edit` adds with one that a live node of the same model has.
void giveCopiesOwnGuids(Edit& edit, const Scene& scene);

} // namespace lariat
