#pragma once

#include "core/select/faces/select_faces.h"
#include "render/gl/sync.h"

#include <optional>

namespace lariat {

/// What a drawing pass makes.
enum class Pass {
    Solid,    ///< colour, id, depth and perhaps normals of what is opaque
    Glass,    ///< the sum of the glass in front of that, in any order
    GlassIds, ///< the id of the nearest such glass
    Mask      ///< ids and depth alone, of everything
};

[[nodiscard]] inline bool passTakes(Pass pass, bool seeThrough) {
    return pass == Pass::Mask || (pass == Pass::Solid) != seeThrough;
}

/// The images that are kept of one drawing of the scene. An id is the object's plus one; 0 is the background.
/// With `faces`, each has the number of its face beside it.
class GBuffer {
public:
    struct GlassLayer {
        GlassLayer(Gl& gl, const glm::ivec2& size, GLenum idFormat, const RenderTexture& solidDepth);

        RenderTexture colour; ///< the sum of colour times alpha; in alpha, how much light gets through
        RenderTexture weight; ///< the sum of alpha
        RenderTexture ids;
        RenderTexture depth;
        Framebuffer colourTarget;
        Framebuffer idTarget;
    };

    GBuffer(Gl& gl, const glm::ivec2& size, bool faces);

    /// A sketch is quicker to draw. It has no normals, so it cannot be finished, and no maps but those of colour.
    enum class Detail { Sketch, Full };

    void clear(Detail detail);
    /// The source must have that much detail.
    void copyFrom(const GBuffer& source, Detail detail);
    /// Makes the pass's images the ones drawn into. The glass passes must come after all that is solid.
    void bind(Pass pass);

    [[nodiscard]] const glm::ivec2& size() const { return size_; }
    [[nodiscard]] bool hasFaces() const { return idFormat_ == GL_RG32UI; }
    [[nodiscard]] bool isSketch() const { return detail_ == Detail::Sketch; }
    /// As on screen. Alpha is 0 on a cap, and otherwise says how much of the light can be shut out.
    [[nodiscard]] const RenderTexture& colour() const { return colour_; }
    /// In the camera's coordinates. Alpha says how strong an edge the object can bear.
    [[nodiscard]] const RenderTexture& normals() const { return normals_->texture; }
    [[nodiscard]] const RenderTexture& ids() const { return ids_; }
    [[nodiscard]] const RenderTexture& depth() const { return depth_; }
    /// Null if no glass was drawn.
    [[nodiscard]] const GlassLayer* glass() const { return hasGlass_ ? &*glass_ : nullptr; }

private:
    struct NormalLayer {
        NormalLayer(Gl& gl, const GBuffer& picture);

        RenderTexture texture;
        Framebuffer framebuffer;
    };

    void setDetail(Detail detail);
    void startGlass();

    Gl& gl_;
    glm::ivec2 size_;
    GLenum idFormat_;
    RenderTexture colour_;
    RenderTexture ids_;
    RenderTexture depth_;
    Framebuffer solidTarget_;
    Framebuffer maskTarget_;
    Detail detail_ = Detail::Sketch;
    std::optional<NormalLayer> normals_;
    std::optional<GlassLayer> glass_;
    bool hasGlass_ = false;
};

/// Which object the picture shows at each pixel, and perhaps which of its faces.
class IdImage {
public:
    /// Both lists are rows of ids, bottom first, each followed by its face if the picture has those. `glass` may be
    /// empty.
    IdImage(const glm::ivec2& size, std::vector<std::uint32_t> solid, std::vector<std::uint32_t> glass)
        : size_(size), solid_(std::move(solid)), glass_(std::move(glass)), stride_(solid_.size() / size.x / size.y) {}

    /// The opaque face at a pixel of the device, from the top left. The picture must tell faces apart.
    [[nodiscard]] FaceHit faceAt(const glm::ivec2& pixel) const;
    /// All that is seen, through glass too.
    [[nodiscard]] NodeSet objectsSeen() const;

private:
    glm::ivec2 size_;
    std::vector<std::uint32_t> solid_;
    std::vector<std::uint32_t> glass_;
    std::size_t stride_; ///< numbers to a pixel
};

/// The ids of a picture on their way back from the card.
class IdReadback {
public:
    IdReadback(Gl& gl, const GBuffer& picture);

    [[nodiscard]] bool arrived() const { return (glass_ ? *glass_ : solid_).arrived(); }
    /// It waits for them.
    [[nodiscard]] IdImage image() const;

private:
    glm::ivec2 size_;
    Readback solid_;
    std::optional<Readback> glass_;
};

} // namespace lariat
