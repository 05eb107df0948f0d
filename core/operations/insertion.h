#pragma once

#include "core/document/edit.h"
#include "core/scene/renumbering.h"

namespace lariat {

/// Adds those of `other`, and gives their new ids. One that is equal to one of the scene's becomes that one.
[[nodiscard]] IdMap addMaterials(Edit& edit, const Scene& scene, const SceneData& other);

/// Adds the nodes of `other`, and selects them. An empty scene also takes its frame. Further copies of
/// a model share their meshes with those that are there.
[[nodiscard]] Edit insertScene(const Scene& scene, const SceneData& other, const QString& label);

} // namespace lariat
