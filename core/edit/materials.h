#pragma once

#include "core/edit/edit.h"

namespace lariat {

/// Changes a material wherever it is used.
[[nodiscard]] Edit editMaterial(const Scene& scene, MaterialId id, Material material);

/// Gives the objects of `nodes` one material throughout. Other objects with the same mesh keep theirs.
[[nodiscard]] Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id);
[[nodiscard]] Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material);

/// The materials of the objects in `nodes`.
[[nodiscard]] IdSet materialsOf(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
