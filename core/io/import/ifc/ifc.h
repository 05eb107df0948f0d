#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// IFC2X3, IFC4 and IFC4X3 as STEP text, plain or zipped.
void readIfc(const Source& source, SceneBuilder& scene);

} // namespace lariat
