#pragma once

#include "core/io/import/mend/mend.h"

struct aiScene;

namespace lariat::convert {

/// What `readWithAssimp` gave, joined with what mending kept aside, as one model.
[[nodiscard]] SceneData convertScene(const aiScene& from, const Mended& mended, const Source& source,
                                     const ImportOptions& options);

} // namespace lariat::convert
