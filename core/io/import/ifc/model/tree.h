#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/model/descriptions.h"

namespace lariat::ifc {

/// Adds an object for each product with a mesh, and a group for each that has such products under it.
/// What stands in a space is put beside it, since a space is an object. Places come hidden, and so does the body of a
/// whole that its parts fill. `products` are in the file's order.
void addTree(const std::vector<Product>& products, const Relations& relations, Descriptions& descriptions,
             SceneBuilder& scene, Warnings& warnings);

} // namespace lariat::ifc
