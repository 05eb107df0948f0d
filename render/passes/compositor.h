#pragma once

#include "render/frame.h"
#include "render/gl/buffer_texture.h"
#include "render/passes/face_marks.h"
#include "render/passes/g_buffer.h"

namespace lariat {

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
