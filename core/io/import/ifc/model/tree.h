#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/model/descriptions.h"

namespace lariat::ifc {

/// The project, or anything that can stand in it.
struct Product {
    Entity entity;
    MeshId mesh = none;
    Affine frame{}; ///< of its mesh, in the world
};

/// Adds an object for each product with a mesh, and a group for each that has such products under it.
/// What stands in a space is put beside it, since a space is an object. `products` are in the file's order.
void addTree(const std::vector<Product>& products, const Relations& relations, Descriptions& descriptions,
             SceneBuilder& scene, Warnings& warnings);

} // namespace lariat::ifc
