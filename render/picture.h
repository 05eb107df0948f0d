#pragma once

#include "render/gl.h"

#include <optional>

namespace lariat {

/// What a drawing pass makes.
enum class Pass {
    Solid,    ///< colour, id and depth of what is opaque
    Glass,    ///< the sum of the glass in front of that, in any order
    GlassIds, ///< the id of the nearest such glass
    Mask      ///< ids and depth alone, of everything
};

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

    void clear();
    void copyFrom(const Picture& source);
    /// Makes the pass's images the ones drawn into. The glass passes must come after all that is solid.
    void bind(Pass pass);

    [[nodiscard]] const glm::ivec2& size() const { return size_; }
    [[nodiscard]] bool hasFaces() const { return idFormat_ == GL_RG32UI; }
    [[nodiscard]] const Plate& colour() const { return colour_; }
    [[nodiscard]] const Plate& ids() const { return ids_; }
    [[nodiscard]] const Plate& depth() const { return depth_; }
    /// Null if no glass was drawn.
    [[nodiscard]] const GlassLayer* glass() const { return hasGlass_ ? &*glass_ : nullptr; }

    /// Rows of ids, bottom first. If it has faces, each id is followed by its face.
    [[nodiscard]] std::vector<std::uint32_t> read(const Plate& ids) const;

private:
    void startGlass();

    Gl& gl_;
    glm::ivec2 size_;
    GLenum idFormat_;
    Plate colour_;
    Plate ids_;
    Plate depth_;
    Target solidTarget_;
    Target maskTarget_;
    std::optional<GlassLayer> glass_;
    bool hasGlass_ = false;
};

} // namespace lariat
