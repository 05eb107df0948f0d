#pragma once

#include "render/cap_painter.h"
#include "render/draw_budget.h"

namespace lariat {

/// What all drawings in one context share. That must be current, also when this is destroyed.
struct RenderContext {
    /// Throws `Error` if the context is not OpenGL 3.3 or newer.
    explicit RenderContext(const QualityLimits& quality = {});

    Gl& gl;
    bool zeroToOne; ///< how clip space runs in depth
    DrawBudget budget;
    GpuCache cache;
    ScenePainter painter;
    CapPainter caps;
};

} // namespace lariat
