#pragma once

#include "core/io/export/gltf/buffer.h"
#include "core/scene/scene.h"

namespace lariat::gltf_export {

/// Adds each material, texture, sampler and image once, on first use.
class MaterialWriter {
public:
    MaterialWriter(const Scene& scene, Parts& parts) : scene_(scene), parts_(parts) {}

    std::size_t indexOf(MaterialId id, bool twoSided);

private:
    [[nodiscard]] JsonWriter extensionsOf(const Material& material);
    void writeTexture(JsonWriter& out, const std::string& key, const Texture& texture, const Extras& extras);
    std::size_t textureIndex(const std::string& key, const Texture& texture, const Extras& extras);
    std::size_t imageIndex(const Image* image, const QByteArray& ktx2, const JsonWriter& extras);
    std::size_t addOnce(ObjectList& list, const JsonWriter& members);
    /// Writes an extension among the members of an `extensions`, and notes its use.
    void writeExtension(JsonWriter& out, const std::string& name, const JsonWriter& members, bool required = false);

    const Scene& scene_;
    Parts& parts_;
    std::map<std::pair<MaterialId, bool>, std::size_t> materials_;
    std::map<const void*, std::size_t> fileViews_;
    std::map<std::pair<const ObjectList*, std::string>, std::size_t> added_;
};

} // namespace lariat::gltf_export
