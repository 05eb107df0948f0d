#pragma once

#include "core/io/import/builder/mesh_builder.h"
#include "core/io/import/dxf/records.h"

#include <functional>

namespace lariat::dxf {

/// Adds the faces or the lines of an entity to `mesh`. `vertices` are the records that follow a POLYLINE. Returns false
/// for a kind that Lariat does not read, and throws `Error` for one that is damaged.
bool addShape(const Record& entity, std::span<const Record> vertices,
              const std::function<MaterialId(const Record&)>& materialOf, MeshBuilder& mesh);

} // namespace lariat::dxf
