#pragma once

#include "core/document/edit.h"

namespace lariat {

// Each moves the topmost of `nodes` by their tight world bounds, along one of the world's axes.

enum class Side { Low, Centre, High };

/// Brings that side of each to that side of them all.
[[nodiscard]] Edit align(const Scene& scene, const NodeSet& nodes, int axis, Side side);

enum class Spacing { Gaps, Centres };

/// Makes the gaps between neighbours equal, or the steps between their centres. The two outermost stay.
[[nodiscard]] Edit distribute(const Scene& scene, const NodeSet& nodes, int axis, Spacing spacing);

} // namespace lariat
