#pragma once

#include "core/relations/pairing.h"

namespace lariat::relations {

/// The nearest points of the two objects' primitives, if they are within `limit`. Any that are within `enough` will do.
[[nodiscard]] std::optional<Gap> nearestOnSurfaces(const Pairing& pair, double limit, double enough);

} // namespace lariat::relations
