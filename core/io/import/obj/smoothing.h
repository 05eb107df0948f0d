#pragma once

#include "core/io/import/obj/obj_data.h"

namespace lariat::obj {

/// Gives normals to the faces that have none: smooth where the faces of one smoothing group meet at a position, and
/// flat otherwise. If the file has no `s`, it does so only within those `shapes` whose other faces have normals.
/// Indices must have been checked.
void supplyNormals(ObjData& data, std::span<const std::span<const Face>> shapes);

} // namespace lariat::obj
