#pragma once

#include "core/io/import/builder/built_mesh.h"
#include "core/io/import/ifc/shapes/pieces.h"

namespace lariat::ifc {

/// One mesh of all the pieces, with a part for each style; its `materials` are those styles.
/// It has normals only if smoothing by angle, as a mesh without them gets, would round off a flat face.
[[nodiscard]] BuiltMesh meshOf(Pieces pieces);

} // namespace lariat::ifc
