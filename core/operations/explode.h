#pragma once

#include "core/document/edit.h"

namespace lariat {

// An assembly is the topmost of some nodes, with all in them. It comes apart at each group that has more than one
// thing to show, and its levels count only those groups.

[[nodiscard]] int levelsOfAssembly(const Scene& scene, const NodeSet& nodes);

/// Moves each part away from the centre of its group, by `amount` times its distance from there, in the first `levels`.
[[nodiscard]] Edit explode(const Scene& scene, const NodeSet& nodes, double amount, int levels);

} // namespace lariat
