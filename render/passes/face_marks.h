#pragma once

#include "render/frame.h"
#include "render/gl/buffer_texture.h"
#include "render/passes/g_buffer.h"

namespace lariat {

/// A `FaceSet` in video memory, for face_set.glsl. Word 0 is the number of words in the table that it starts. That has,
/// at each object's id + 1, the place of its bitset or 0. A bitset is its length and then its words.
class FaceTexture {
public:
    explicit FaceTexture(Gl& gl) : gl_(gl), texture_(gl) {}

    /// Throws `Error` if the driver has no room for it.
    void set(const FaceSet& faces);
    operator GLuint() const { return texture_; }

private:
    Gl& gl_;
    GlTexture texture_;
    std::optional<FaceSet> faces_;
};

/// Lets faces be lit up as objects are: in a copy of a picture's ids, each face that is selected, previewed or hovered
/// has an id that stands for its state. That costs the same however many there are.
class FaceMarks {
public:
    /// The stand-ins are the ids from `firstStandIn` on, one for each combination of the three states' bits.
    static constexpr std::uint8_t stateCount = 8;
    /// Each has a copy of its own.
    enum Use { Solid, Glass, Mask, UseCount };

    explicit FaceMarks(Gl& gl);

    void set(const HighlightStates& highlights, std::uint32_t firstStandIn);
    /// Those that are about to be selected.
    [[nodiscard]] GLuint nextFaces() const { return previews_ ? next_ : selected_; }
    /// The copy of `ids`, which are of `picture`; or those themselves if no face is marked. It leaves another
    /// framebuffer bound.
    [[nodiscard]] GLuint marked(Use use, const GBuffer& picture, const RenderTexture& ids);

private:
    Gl& gl_;
    Program program_;
    GlVertexArray noVertices_;
    FaceTexture selected_;
    FaceTexture next_;
    std::optional<FaceHit> hovered_;
    std::uint32_t firstStandIn_ = 0;
    bool any_ = false;
    bool previews_ = false;
    std::array<std::optional<RenderTarget>, UseCount> copies_;
};

} // namespace lariat
