#pragma once

#include "core/scene/scene_data.h"

#include <map>
#include <unordered_map>

struct aiMaterial;
struct aiNode;

namespace lariat::assimp {

/// What a file says of a node, where Assimp drops it or passes it on wrongly.
struct NodeFacts {
    std::optional<std::string> name;
    Affine local;
    Affine geometric; ///< places the node's mesh, and not its children
    NodeFlags flags = 0;
    PropertiesPtr properties;
    std::map<unsigned, const aiMaterial*> materials; ///< what it wears, by the index of the one that Assimp gives it
};

/// What is read from a file beside Assimp's read of it.
struct Facts {
    std::unordered_map<const aiNode*, NodeFacts> nodes;
    std::vector<std::shared_ptr<const aiMaterial>> materials; ///< those that only instances wear, which Assimp skips
    /// By a mesh's name, the label that the file gives each of its UV sets.
    std::map<std::string, std::vector<int>, std::less<>> uvLabels;
    /// By a material's name and an `aiTextureType`, the label of the UV set that the texture lies on.
    std::map<std::pair<std::string, int>, int> textureLabels;
};

} // namespace lariat::assimp
