#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Wavefront OBJ, with the MTL libraries that it names.
void readObj(const Source& source, SceneBuilder& scene);

} // namespace lariat
