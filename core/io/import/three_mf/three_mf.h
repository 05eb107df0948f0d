#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Reads 3MF, with its materials and production extensions and what slicers' projects say of their parts.
void readThreeMf(const Source& source, SceneBuilder& scene);

} // namespace lariat
