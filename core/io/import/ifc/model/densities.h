#pragma once

#include "core/io/import/ifc/model/units.h"

#include <unordered_map>

namespace lariat::ifc {

/// In kilograms a cubic metre, by the index of each IfcMaterial that has one.
[[nodiscard]] std::unordered_map<std::uint32_t, double> densitiesOf(const part21::File& file, const Units& units,
                                                                    Faults& faults);

} // namespace lariat::ifc
