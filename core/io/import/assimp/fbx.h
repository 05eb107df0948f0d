#pragma once

#include "core/io/import/assimp/facts.h"
#include "core/io/import/source.h"

struct aiScene;

namespace lariat::assimp {

/// For each node of the `scene` that Assimp made of `bytes`: its transform in doubles, whether it is hidden, its user
/// properties, and the materials that it wears as an instance.
[[nodiscard]] Facts fbxFacts(const Source& source, const aiScene& scene, PropertyPool& pool);

} // namespace lariat::assimp
