#pragma once

#include "core/io/import/source.h"

#include <assimp/Importer.hpp>

namespace lariat::assimp {

/// Has `importer` read `bytes` in the place of the source's, with no other files than its sidecar files. The scene has
/// a root, is otherwise unchecked, and belongs to `importer`. Assimp's complaints become warnings.
[[nodiscard]] const aiScene& runImporter(Assimp::Importer& importer, const QByteArray& bytes, const Source& source);

} // namespace lariat::assimp
