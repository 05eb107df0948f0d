#pragma once

#include "core/io/import/mend/mend.h"

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace lariat::convert {

/// Adds Assimp's materials to a scene as they come into use. Equal ones become one, and each has a name.
class MaterialConverter {
public:
    MaterialConverter(const aiScene& from, const Mended& mended, const Source& source, SceneData& to)
        : from_(from), mended_(mended), source_(source), to_(to) {}

    [[nodiscard]] MaterialId materialOf(const aiMesh& mesh);

private:
    [[nodiscard]] Material convertGltf(const aiMaterial& from);
    [[nodiscard]] Material convertOther(const aiMaterial& from);
    [[nodiscard]] Texture texture(const aiMaterial& from, int type);
    [[nodiscard]] ImagePtr image(const std::string& reference);
    MaterialId add(Material material);

    const aiScene& from_;
    const Mended& mended_;
    const Source& source_;
    SceneData& to_;
    std::map<std::pair<unsigned, bool>, MaterialId> converted_; ///< by index, and whether vertices are coloured
    std::unordered_multimap<std::size_t, MaterialId> byHash_;
    std::map<int, ImagePtr> embedded_;
};

} // namespace lariat::convert
