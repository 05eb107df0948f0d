#pragma once

#include "core/scene/scene_data.h"

namespace lariat::test {

/// Twelve triangles about the origin.
[[nodiscard]] MeshData boxMesh(const Vec3& size);

/// Adds an object with a mesh and a material of its own.
NodeId addObject(SceneData& scene, const std::string& name, MeshData mesh, const Affine& local = {},
                 NodeId parent = none);

/// As if it had just been read from a file. It has one top, and each group stands before what is in it.
[[nodiscard]] SceneData asModel(SceneData scene, const std::string& label = "model");

/// A list with a store of its own.
[[nodiscard]] inline PropertiesPtr makeProperties(const std::vector<Property>& properties) {
    return PropertyPool().copy(properties);
}

} // namespace lariat::test
