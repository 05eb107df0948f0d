#pragma once

#include "core/scene/scene.h"
#include "render/gl/gl.h"
#include "render/scene/work.h"

#include <QImage>

namespace lariat {

struct GpuTexture {
    explicit GpuTexture(Gl& gl) : name(gl) {}

    GlTexture name;
    glm::vec3 mean{1}; ///< as a shader would read it
};

/// Images in video memory, for as long as their sources live. Large ones are decoded in other threads.
class TextureCache {
public:
    /// No texture has a side longer than `largestSide`.
    TextureCache(Gl& gl, int largestSide, std::size_t budget);

    /// Shrinks the largest textures until all of the scene's fit the budget of bytes, and frees those that have gone.
    void fitTo(const Scene& scene);

    /// Null while it is being prepared, or if the material has none. A damaged image has no effect, and gives a
    /// warning.
    const GpuTexture* texture(const Material& material, Material::Slot slot);
    /// Whether none of those that are drawn is still being prepared.
    bool texturesAreReady(const Material& material);
    /// Linear, with that of its texture as far as that is known.
    [[nodiscard]] glm::vec3 meanColour(const Material& material) const;
    /// It grows with each texture that arrives.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    [[nodiscard]] QStringList takeWarnings() { return std::exchange(warnings_, {}); }

private:
    struct Entry {
        std::weak_ptr<const Image> source;
        std::future<QImage> prepared;
        std::optional<GpuTexture> uploaded;
    };

    [[nodiscard]] QImage pixelsOf(const Image& image, Material::Slot slot, std::future<QImage>& prepared);

    Gl& gl_;
    int largestSide_;
    std::size_t budget_;
    int side_; ///< the largest that fits
    std::uint64_t version_ = 0;
    QStringList warnings_;
    std::map<std::pair<const Image*, bool>, Entry> entries_; ///< by whether it is of colours
};

} // namespace lariat
