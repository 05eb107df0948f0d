#pragma once

#include "core/scene/scene_data.h"

namespace lariat {

/// A node as a reader gives it, before the tree is tidied.
struct Draft {
    Node node;                ///< the parent is an earlier draft; the name may be empty, and a mesh may have children
    bool helper = false;      ///< no author made it: its children, or its mesh, belong to its parent
    bool placeholder = false; ///< it is dropped unless a mesh, a marker or a bone is in or below it
    std::uint32_t record = none; ///< as `Baseline::records` has it
    bool describesBody = false;  ///< if its mesh becomes an object below it, that has its properties too
};

/// Adds the nodes to `scene`, which has their meshes, as one model that reads well. World transforms are kept, and
/// each object is moved to its mesh's entry in `origins`. The first draft is the root. `modelName` names the model if
/// the file does not. Of `roleFlags`, only those in `roles` are set.
void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName, NodeFlags roles,
               SceneData& scene);

} // namespace lariat
