#pragma once

#include "render/passes/cap_painter.h"

#include <QElapsedTimer>

namespace lariat {

/// What all drawings in one context share. That must be current, also when this is destroyed.
struct RenderContext {
    /// Throws `Error` if the context is not OpenGL 3.3 or newer.
    explicit RenderContext(const QualityLimits& quality = {}, const Gl::Resolver& resolve = resolveWithQt);

    Gl gl;
    bool zeroToOne; ///< how clip space runs in depth
    DrawBudget budget;
    GpuCache cache;
    ScenePainter painter;
    CapPainter caps;
};

/// A layer, and what to draw of it.
struct PlannedLayer {
    const Scene* scene;
    DrawList list;
    MaterialOverride materialOverride;
};
using Plan = std::vector<PlannedLayer>;

/// `planWithin` for each layer that has objects, with an equal share of the budget.
[[nodiscard]] Plan planLayers(std::size_t budget, std::span<const Layer> layers, const Look& look,
                              Culling culling = Culling::ToView);

/// What is drawn, in which passes, and whether with caps.
struct DrawRequest {
    std::vector<Layer> layers;
    std::vector<Pass> passes{Pass::Solid, Pass::Glass, Pass::GlassIds};
    bool capped = true;
};

/// How a slice of some work went.
enum class Slice {
    Working,
    Waiting, ///< for a mesh, a texture or caps that another thread prepares
    Done
};

inline constexpr double sliceMilliseconds = 30;

[[nodiscard]] inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Draws all of a request with its real meshes, a slice at a time.
class FullDrawing {
public:
    /// Clears the picture. It and the request must last, and the scenes stay as they are.
    FullDrawing(RenderContext& context, const DrawRequest& request, const Look& look, GBuffer& picture);

    Slice step();

    /// In triangles.
    [[nodiscard]] std::size_t cost() const;
    /// How much is done, from 0 to 1.
    [[nodiscard]] double fraction() const;

private:
    [[nodiscard]] std::size_t stagesInPass() const { return plan_.size() + 1; }
    ScenePainter::Outcome paintSome();

    RenderContext& context_;
    const DrawRequest& request_;
    Look look_;
    GBuffer& picture_;
    Plan plan_;
    std::size_t stage_ = 0; ///< counts through the layers and then the caps, of each pass in turn
    std::size_t next_ = 0;
    std::size_t spent_ = 0;
};

} // namespace lariat
