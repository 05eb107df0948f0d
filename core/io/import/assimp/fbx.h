#pragma once

#include "core/io/import/assimp/facts.h"
#include "core/io/import/warnings.h"

struct aiScene;

namespace lariat::assimp {

/// For each node of the `scene` that Assimp made of `bytes`: its transform in doubles, whether it is hidden, its user
/// properties, and the materials that it wears as an instance.
[[nodiscard]] Facts fbxFacts(const QByteArray& bytes, const aiScene& scene, PropertyPool& pool, Warnings& warnings);

} // namespace lariat::assimp
