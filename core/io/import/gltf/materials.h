#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/gltf/file.h"
#include "core/io/import/gltf/primitive.h"

namespace lariat::gltf {

/// Whether this is one of the extensions of materials that we read, or carry along unread.
[[nodiscard]] bool isMaterialExtension(std::string_view name);

/// Those of the file's variants, made distinct.
[[nodiscard]] std::vector<std::string> variantNames(const File& file);

/// Reads each material and image once, on first use.
class MaterialReader {
public:
    struct Entry {
        MaterialId id = none;
        UvSources uvSources{0, 1}; ///< for the primitives that wear it
    };

    MaterialReader(File& file, SceneBuilder& scene) : file_(file), scene_(scene) {}

    [[nodiscard]] Entry materialOf(const Json& primitive);

private:
    /// At most one of the two.
    struct Picture {
        ImagePtr image;
        QByteArray ktx2;
    };

    /// `reference` may be lacking. `coloured` says that the vertices have colours.
    [[nodiscard]] Material materialAt(const Json& reference, bool coloured);
    [[nodiscard]] Material read(const Json& json);
    void readExtension(const Json& extension, Material& material);
    void readSpecularGlossiness(const Json& extension, Material& material);
    [[nodiscard]] Texture readTexture(const Json& info, Extras& extras);
    [[nodiscard]] const Picture& pictureOf(const Json& reference);
    [[nodiscard]] Picture readPicture(std::size_t number);
    [[nodiscard]] UvSources chooseUvSets(Material& material) const;

    File& file_;
    SceneBuilder& scene_;
    /// By the number of the material, whether a default one is for vertex colours, and the JSON of its variants.
    std::map<std::tuple<std::size_t, bool, std::string>, Entry> materials_;
    std::map<std::size_t, Picture> pictures_;
    std::vector<std::string> variants_ = variantNames(file_);
};

} // namespace lariat::gltf
