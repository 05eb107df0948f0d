#pragma once

#include "core/io/import/mend/mend.h"

#include <assimp/Importer.hpp>

namespace lariat::convert {

/// Has `importer` read a model, and triangulates it. The scene belongs to `importer`.
/// Its faces have one to three corners, each a vertex that exists and is in range. Reports from 0.1 to 0.8.
[[nodiscard]] const aiScene& readWithAssimp(Assimp::Importer& importer, const Mended& mended, const Source& source,
                                            Progress& progress);

} // namespace lariat::convert
