#pragma once

#include "core/io/import/assimp/facts.h"
#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

struct aiScene;

namespace lariat::assimp {

/// Adds Assimp's tree to `to`, with its meshes and materials. `root` takes the place of the root's transform.
void addNodes(const aiScene& from, const Affine& root, const Facts& facts, const Source& source, SceneBuilder& to);

} // namespace lariat::assimp
