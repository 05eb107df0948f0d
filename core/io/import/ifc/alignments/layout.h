#pragma once

#include "core/io/import/ifc/alignments/route.h"
#include "core/io/import/ifc/model/relations.h"

namespace lariat::ifc {

/// The line of an IfcAlignment: its curve, or else what its designer's segments give. Nothing if it has neither.
[[nodiscard]] std::optional<Route> routeOfAlignment(const Entity& alignment, const Relations& relations,
                                                    ShapeContext& shaping);

} // namespace lariat::ifc
