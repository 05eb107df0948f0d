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

/// Turns kept pictures into what is on screen, in passes whose cost does not depend on the scene.
class Compositor {
public:
    Compositor(Gl& gl, bool zeroToOne);

    /// Lays the picture over the background and the grid, and adds the guides. With `ghosts`, no amount of
    /// glass hides what is behind it. `finished`, unless it is null, is what a `PostProcessor` has made of the picture.
    void compose(const GBuffer& picture, const RenderTarget* finished, const Look& look, const Guides& guides,
                 bool ghosts);
    void setHighlights(const HighlightStates& highlights, NodeId idLimit);
    /// A `FaceTexture` of the faces that those say are about to be selected.
    [[nodiscard]] GLuint nextFaces() const { return faceMarks_.nextFaces(); }
    /// Draws the composed picture into `framebuffer`, lighting up each pixel by the state of its object.
    /// `mask`, which may be null, is a picture of the selection alone.
    void present(const GBuffer& picture, const GBuffer* mask, const Look& look, bool smooth, GLuint framebuffer);
    /// A framebuffer of the look's size to present into, and then to stretch over a larger one.
    [[nodiscard]] GLuint reduced(const Look& look);
    void stretchReduced(GLuint framebuffer, const glm::ivec2& size);
    /// Compiles a shader that a highlight, or another side of the scene, may need. Returns false if none is left.
    bool rehearse(const Look& look, const Guides& guides, bool ghosts);

private:
    void bind(std::optional<RenderTarget>& target, const Look& look);
    void setGrid(const View& view);
    void uploadGuides(const Guides& guides);
    void drawGuides(const GBuffer& picture, const Look& look, const Guides& guides);
    void fillScreen();

    Gl& gl_;
    bool zeroToOne_;
    Program compose_;
    Program highlight_;
    Program smooth_;
    Program guides_;
    GlVertexArray noVertices_;
    GlVertexArray guideArray_;
    GlBuffer guideBuffer_;
    Guides guidesOnCard_;
    Table<std::uint8_t> states_; ///< by id + 1
    FaceMarks faceMarks_;
    bool anyHighlight_ = false;
    bool tinted_ = true;
    std::optional<RenderTarget> composed_;
    std::optional<RenderTarget> highlighted_;
    std::optional<RenderTarget> reduced_;
};

} // namespace lariat
