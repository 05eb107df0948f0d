#pragma once

#include "core/scene/scene_data.h"

namespace lariat::test {

/// Twelve triangles about the origin.
[[nodiscard]] MeshData boxMesh(const Vec3& size);

/// Adds an object with a mesh and a material of its own.
NodeId addObject(SceneData& scene, const std::string& name, MeshData mesh, const Affine& local = {},
                 NodeId parent = none);

/// A list with a store of its own.
[[nodiscard]] inline PropertiesPtr makeProperties(const std::vector<Property>& properties) {
    return PropertyPool().copy(properties);
}

} // namespace lariat::test
