#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// The general reader: FBX, Collada and all else that Assimp reads. LC_NUMERIC must be "C".
void readWithAssimp(const Source& source, SceneBuilder& scene);

/// The extensions that Assimp has a reader for, in lower case and without the dot.
[[nodiscard]] QStringList assimpExtensions();

} // namespace lariat
