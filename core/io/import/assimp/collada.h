#pragma once

#include "core/io/import/assimp/facts.h"

struct aiScene;

namespace lariat::assimp {

/// The labels of UV sets, and placements in doubles, from the UTF-8 `text` of which Assimp made `scene`.
[[nodiscard]] Facts colladaFacts(const QByteArray& text, const aiScene& scene);

} // namespace lariat::assimp
