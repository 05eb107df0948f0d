#pragma once

#include "core/io/import/assimp/facts.h"
#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace lariat::assimp {

/// Adds Assimp's materials to a scene as they come into use.
class Materials {
public:
    Materials(const aiScene& from, const Facts& facts, const Source& source, SceneBuilder& to);

    /// The mesh's own material. `none` if Assimp made it up.
    [[nodiscard]] MaterialId idOf(const aiMesh& mesh);
    /// Another, as `mesh` would wear it.
    [[nodiscard]] MaterialId idOf(const aiMaterial& material, const aiMesh& mesh);

private:
    [[nodiscard]] Material convert(const aiMaterial& from);
    void takeGltfSurface(Material& material, const aiMaterial& from);
    void takeSurface(Material& material, const aiMaterial& from);
    [[nodiscard]] Texture texture(const aiMaterial& from, int type);
    [[nodiscard]] ImagePtr image(const std::string& reference);

    const aiScene& from_;
    const Facts& facts_;
    const Source& source_;
    SceneBuilder& to_;
    bool isGltf_;
    std::optional<int> secondUvSet_; ///< what a texture calls that set, on the mesh in hand
    std::map<std::pair<const aiMaterial*, std::optional<int>>, MaterialId> converted_;
    std::map<int, ImagePtr> embedded_;
};

} // namespace lariat::assimp
