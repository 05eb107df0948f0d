#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Reads glTF 2, as text or binary. Version 1 goes on to Assimp.
void readGltf(const Source& source, SceneBuilder& scene);

} // namespace lariat
