#pragma once

#include "core/io/import/ifc/shapes/context.h"
#include "core/mesh/mesh_data.h"

namespace lariat::ifc {

/// Gives `mesh`, whose triangles are those of `shape`, texture coordinates if any of its styles has a texture.
/// A triangle takes them from the mapped face that it is a piece of. Where there is none, a picture covers a square
/// metre, laid flat along the axis that the triangle faces most.
void addTextureCoordinates(const Polyhedron& shape, const ShapeContext& shaping, MeshData& mesh);

} // namespace lariat::ifc
