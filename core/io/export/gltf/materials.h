#pragma once

#include "core/io/export/gltf/buffer.h"
#include "core/scene/scene.h"

namespace lariat::gltf_export {

/// Adds each material, texture, sampler and image once, on first use.
class MaterialWriter {
public:
    explicit MaterialWriter(Parts& parts) : parts_(parts) {}

    /// Writes the members of a primitive that wears `material`, which must outlive this. Those of its `extensions` go
    /// into that. Where the material does not say, the primitive has two sides if it `showsItsBack`.
    void dress(JsonWriter& primitive, JsonWriter& extensions, const Material& material, bool showsItsBack);

private:
    std::size_t indexOf(const Material& material, bool showsItsBack);
    [[nodiscard]] JsonWriter extensionsOf(const Material& material);
    void writeTexture(JsonWriter& out, const std::string& key, const Texture& texture, const Extras& extras);
    std::size_t textureIndex(const std::string& key, const Texture& texture, const Extras& extras);
    std::size_t imageIndex(const Image* image, const QByteArray& ktx2, const JsonWriter& extras);
    /// Writes an extension among the members of an `extensions`, and notes its use.
    void writeExtension(JsonWriter& out, const std::string& name, const JsonWriter& members, bool required = false);

    Parts& parts_;
    std::map<std::pair<const Material*, bool>, std::size_t> materials_;
    std::map<const void*, std::size_t> fileViews_;
};

} // namespace lariat::gltf_export
