#pragma once

#include "core/io/import/mend/mend.h"

struct aiScene;

namespace lariat::convert {

/// The transform to use for Assimp's root node: it gives metres and Y up, by `options` or else as the file states.
[[nodiscard]] Affine rootTransform(const aiScene& scene, const Affine& given, const Mended& mended,
                                   const ImportOptions& options);

} // namespace lariat::convert
