#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Stanford PLY, as text or binary.
void readPly(const Source& source, SceneBuilder& scene);

} // namespace lariat
