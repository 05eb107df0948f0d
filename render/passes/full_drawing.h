#pragma once

#include "render/passes/render_context.h"

namespace lariat {

/// In which passes layers are drawn, and whether with caps.
struct Passes {
    std::vector<Pass> list{Pass::Solid, Pass::Glass, Pass::GlassIds};
    bool capped = true;
};

/// How a slice of some work went.
enum class Slice {
    Working,
    Waiting, ///< for the card, or for a mesh, a texture or caps that another thread prepares
    Done
};

/// Of the processor's time, with software.
inline constexpr double sliceMilliseconds = 30;

/// Draws all of some layers with their real meshes, a slice at a time.
class FullDrawing {
public:
    /// Clears the picture. It and the layers must last, and the scenes on the card stay as they are.
    FullDrawing(RenderContext& context, LayerStack& layers, Passes passes, const Look& look, GBuffer& picture);

    Slice step();

    /// In triangles.
    [[nodiscard]] std::size_t cost() const;
    /// How much is done, from 0 to 1.
    [[nodiscard]] double fraction() const;

private:
    [[nodiscard]] std::size_t stagesInPass() const { return plan_.size() + 1; }
    ScenePainter::Outcome paintSome();
    /// Whether a slice that has got so far takes more.
    bool goesOn(const QElapsedTimer& timer, std::size_t cost);

    RenderContext& context_;
    std::span<const Layer> layers_;
    Passes passes_;
    Look look_;
    GBuffer& picture_;
    Plan plan_;
    std::size_t stage_ = 0; ///< counts through the layers and then the caps, of each pass in turn
    std::size_t next_ = 0;
    std::size_t spent_ = 0;
};

} // namespace lariat
