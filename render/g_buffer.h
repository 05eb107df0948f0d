#pragma once

#include "render/gl.h"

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
class Picture {
public:
    struct GlassLayer {
        GlassLayer(Gl& gl, const glm::ivec2& size, GLenum idFormat, const Plate& solidDepth);

        Plate colour; ///< the sum of colour times alpha; in alpha, how much light gets through
        Plate weight; ///< the sum of alpha
        Plate ids;
        Plate depth;
        Target colourTarget;
        Target idTarget;
    };

    Picture(Gl& gl, const glm::ivec2& size, bool faces);

    /// A sketch is quicker to draw. It has no normals, so it cannot be finished, and no maps but those of colour.
    enum class Detail { Sketch, Full };

    void clear(Detail detail);
    /// The source must have that much detail.
    void copyFrom(const Picture& source, Detail detail);
    /// Makes the pass's images the ones drawn into. The glass passes must come after all that is solid.
    void bind(Pass pass);

    [[nodiscard]] const glm::ivec2& size() const { return size_; }
    [[nodiscard]] bool hasFaces() const { return idFormat_ == GL_RG32UI; }
    [[nodiscard]] bool isSketch() const { return detail_ == Detail::Sketch; }
    /// As on screen. Alpha is 0 on a cap, and otherwise says how much of the light can be shut out.
    [[nodiscard]] const Plate& colour() const { return colour_; }
    /// In the camera's coordinates. Alpha says how strong an edge the object can bear.
    [[nodiscard]] const Plate& normals() const { return normals_->plate; }
    [[nodiscard]] const Plate& ids() const { return ids_; }
    [[nodiscard]] const Plate& depth() const { return depth_; }
    /// Null if no glass was drawn.
    [[nodiscard]] const GlassLayer* glass() const { return hasGlass_ ? &*glass_ : nullptr; }

    /// Rows of ids, bottom first. If it has faces, each id is followed by its face.
    [[nodiscard]] std::vector<std::uint32_t> read(const Plate& ids) const;

private:
    struct NormalLayer {
        NormalLayer(Gl& gl, const Picture& picture);

        Plate plate;
        Target target;
    };

    void setDetail(Detail detail);
    void startGlass();

    Gl& gl_;
    glm::ivec2 size_;
    GLenum idFormat_;
    Plate colour_;
    Plate ids_;
    Plate depth_;
    Target solidTarget_;
    Target maskTarget_;
    Detail detail_ = Detail::Sketch;
    std::optional<NormalLayer> normals_;
    std::optional<GlassLayer> glass_;
    bool hasGlass_ = false;
};

} // namespace lariat
