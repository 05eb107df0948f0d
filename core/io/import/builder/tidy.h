#pragma once

#include "core/io/import/builder/draft.h"

namespace lariat {

/// Adds the nodes to `scene`, which has their meshes, as one model that reads well. World transforms are kept, and
/// each object is moved to its mesh's entry in `origins`. The first draft is the root. `modelName` names the model if
/// the file does not.
void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName,
               SceneData& scene);

} // namespace lariat
