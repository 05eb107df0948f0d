#pragma once

#include "core/io/import/obj/faces.h"
#include "core/io/import/obj/vertices.h"

namespace lariat::obj {

/// Gives normals to the faces that have none: smooth where the faces of one smoothing group meet at a position, and
/// flat otherwise. If the file has no `s`, it does so only within those `shapes` whose other faces have normals.
/// The indices of normals must have been checked.
void supplyNormals(std::span<const std::span<const Run>> shapes, Faces& faces, Vertices& vertices);

} // namespace lariat::obj
