#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// STEP, plain or packed with gzip or zip. Exact shapes need `source.kernel`. A file that is really IFC is read so.
void readStep(const Source& source, SceneBuilder& scene);

/// Needs `source.kernel`.
void readIges(const Source& source, SceneBuilder& scene);

} // namespace lariat
