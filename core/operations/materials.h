#pragma once

#include "core/document/edit.h"

namespace lariat {

/// Changes a material wherever it is used.
[[nodiscard]] Edit editMaterial(const Scene& scene, MaterialId id, Material material);

/// Changes `materials` as far as the objects of `nodes` have them. One that others have too is copied first.
[[nodiscard]] Edit editMaterialsOf(const Scene& scene, const NodeSet& nodes, const IdSet& materials,
                                   const std::function<void(Material&)>& change);

/// Gives the objects of `nodes` one material throughout. Other objects with the same mesh keep theirs.
[[nodiscard]] Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id);
[[nodiscard]] Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material);

/// Those of `objects` that have any of `materials`.
[[nodiscard]] NodeSet usersOf(const Scene& scene, const NodeSet& objects, const IdSet& materials);

/// The materials of the objects in `nodes`.
[[nodiscard]] IdSet materialsOf(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
