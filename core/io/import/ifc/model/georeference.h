#pragma once

#include "core/io/import/ifc/model/relations.h"
#include "core/io/import/ifc/model/units.h"
#include "core/scene/map_conversion.h"

namespace lariat::ifc {

/// That of the model comes first, since a plan's context may have one of its own.
[[nodiscard]] std::vector<Entity> mapOperationsOf(const part21::File& file);

/// The conversion that the file states: as an entity, or as IFC2X3 does, in the property set ePSet_MapConversion.
/// Throws `Error` if that is damaged. A site's latitude and longitude are too rough to count.
[[nodiscard]] std::optional<MapConversion> mapConversionOf(const part21::File& file, const Relations& relations,
                                                           const Units& units, Warnings& warnings);

} // namespace lariat::ifc
