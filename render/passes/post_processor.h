#pragma once

#include "render/passes/full_drawing.h"

namespace lariat {

/// Makes the picture that is seen at rest: a drawing with occlusion and edges, smoothed and laid over its backdrop.
/// It works a slice at a time. What `begin…` is given must last until that is done, or another is begun.
class PostProcessor {
public:
    explicit PostProcessor(RenderContext& context);

    /// From the drawing that is there already.
    void beginDraft(const GBuffer& picture, const Look& look, bool ghosts);
    /// From a new one with four samples to a pixel, in tiles, so that any size takes the same memory. `whole` is of the
    /// same view at any size, and says what shuts light out.
    void beginFine(LayerStack& layers, const GBuffer& whole, const Look& look, bool ghosts);
    Slice step();
    void stop();
    /// Compiles a shader that the last look may need from some other side. Returns false if none is left.
    bool rehearse();

    [[nodiscard]] bool busy() const { return whole_ != nullptr; }
    [[nodiscard]] double fraction() const;
    /// Of the look's size. Without a backdrop, its colours are multiplied by their alpha.
    [[nodiscard]] const RenderTarget& result() const { return *result_; }

private:
    enum Stage : std::uint8_t { Draw, Occlude, Ink, Resolve };

    void begin(const GBuffer& whole, const Look& look, bool ghosts);
    void beginTile();
    /// In the result, from its bottom left, without the margin.
    [[nodiscard]] glm::ivec2 tileCorner() const { return glm::ivec2(tile_ % tiles_.x, tile_ / tiles_.x) * tileSize_; }
    [[nodiscard]] const GBuffer& source() const { return tilePicture_ ? *tilePicture_ : *whole_; }
    [[nodiscard]] bool occludes() const;
    /// Each makes its pass ready, and gives the window of its target that it fills: corner and size.
    glm::ivec4 useOcclusion();
    glm::ivec4 useInk();
    glm::ivec4 useResolve();
    [[nodiscard]] std::vector<Program::Option> inkOptions(bool glass) const;
    void setLens(Program& program) const;
    void fillStrip();

    RenderContext& context_;
    Program occlude_;
    Program ink_;
    Program resolve_;
    GlVertexArray noVertices_;

    const GBuffer* whole_ = nullptr;
    LayerStack* layers_ = nullptr; ///< null for a draft
    Look look_;
    bool ghosts_ = false;
    int samples_ = 1; ///< along each side of a pixel
    int margin_ = 0;  ///< around a tile, for the passes that read neighbours
    glm::ivec2 tiles_{1};
    glm::ivec2 tileSize_{0};

    int tile_ = 0;
    Stage stage_ = Draw;
    int row_ = 0; ///< the first that the stage has yet to fill
    std::optional<GBuffer> tilePicture_;
    std::optional<FullDrawing> drawing_;
    std::optional<RenderTarget> occlusion_;
    std::optional<RenderTarget> inked_;
    std::optional<RenderTarget> result_;
};

} // namespace lariat
