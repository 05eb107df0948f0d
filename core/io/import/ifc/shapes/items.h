#pragma once

#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"

namespace lariat::ifc {

/// The surfaces of an IfcRepresentationItem, in its style. No piece is empty; curves, points and text have none.
[[nodiscard]] Pieces shapeOf(const Entity& item, ShapeContext& shaping);

/// The same for a list of items. One that fails is left out with a remark, unless no other gave anything.
[[nodiscard]] Pieces shapeOfAll(const Value& items, ShapeContext& shaping);

/// What an IfcMappedItem shows, and where.
struct Mapping {
    Entity representation;
    Affine frame;
};
[[nodiscard]] Mapping mappingOf(const Entity& mappedItem);

} // namespace lariat::ifc
