#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// STL, as text or binary.
void readStl(const Source& source, SceneBuilder& scene);

} // namespace lariat
