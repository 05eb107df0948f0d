#include "render/passes/full_drawing.h"

#include <numeric>

namespace lariat {
namespace {

/// Lets depth run from 0 to 1 in clip space where the driver can, which makes a float depth buffer equally fine at
/// every distance.
bool useZeroToOneDepth(const Gl& gl) {
    const auto clipControl =
        reinterpret_cast<PFNGLCLIPCONTROLPROC>(gl.fromExtension("GL_ARB_clip_control", "glClipControl"));
    if (clipControl == nullptr) {
        return false;
    }
    clipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    return true;
}

} // namespace

RenderContext::RenderContext(const QualityLimits& quality, const Gl::Resolver& resolve)
    : gl(resolve), zeroToOne(useZeroToOneDepth(gl)),
      budget(quality.refines ? DrawBudget() : DrawBudget(DrawBudget::atFirst)), cache(gl, quality.largestTexture),
      painter(gl, zeroToOne, cache), caps(gl, zeroToOne, cache) {}

Plan planLayers(std::size_t budget, std::span<const Layer> layers, const Look& look, Culling culling) {
    const auto hasObjects = [](const Layer& layer) { return !layer.objects.empty(); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(layers, hasObjects));
    Plan plan;
    for (const Layer& layer : layers) {
        if (hasObjects(layer)) {
            plan.push_back({&layer.index->scene(),
                            planWithin(budget / count, *layer.index, look, layer.objects, culling),
                            layer.materialOverride});
        }
    }
    return plan;
}

FullDrawing::FullDrawing(RenderContext& context, const DrawRequest& request, const Look& look, GBuffer& picture)
    : context_(context), request_(request), look_(look), picture_(picture),
      plan_(planLayers(std::numeric_limits<std::size_t>::max(), request.layers, look)) {
    picture.clear(request.passes.front() == Pass::Solid ? GBuffer::Detail::Full : GBuffer::Detail::Sketch);
}

std::size_t FullDrawing::cost() const {
    return std::transform_reduce(plan_.begin(), plan_.end(), std::size_t{0}, std::plus(),
                                 [](const PlannedLayer& layer) { return layer.list.cost; });
}

double FullDrawing::fraction() const {
    return std::min(1.0, static_cast<double>(spent_) / static_cast<double>(cost() + 1));
}

ScenePainter::Outcome FullDrawing::paintSome() {
    const Pass pass = request_.passes[stage_ / stagesInPass()];
    const std::size_t budget = context_.budget.triangles() / 2;
    ScenePainter::Outcome outcome;
    std::size_t count = 0;
    if (const std::size_t number = stage_ % stagesInPass(); number < plan_.size()) {
        const PlannedLayer& layer = plan_[number];
        outcome = context_.painter.paintSome({*layer.scene, look_, layer.list, picture_, layer.materialOverride}, pass,
                                             next_, budget);
        count = layer.list.items.size();
    } else if (request_.capped) {
        outcome = context_.caps.paint(request_.layers, look_, picture_, pass, next_, budget);
        count = context_.caps.count();
    }
    const bool endsStage = outcome.next == count && !outcome.waiting;
    next_ = endsStage ? 0 : outcome.next;
    stage_ += endsStage ? 1 : 0;
    spent_ += outcome.cost;
    return outcome;
}

Slice FullDrawing::step() {
    const std::size_t stages = request_.passes.size() * stagesInPass();
    QElapsedTimer timer;
    timer.start();
    bool waiting = false;
    // Several draws before waiting for the last, so that the driver's threads are kept busy.
    while (stage_ < stages && !waiting && millisecondsOf(timer) < sliceMilliseconds) {
        const ScenePainter::Outcome outcome = paintSome();
        context_.gl.glFlush();
        waiting = outcome.waiting;
        if (outcome.cost > 0 && millisecondsOf(timer) < 2) { // the driver only queued it, so the clock says nothing
            context_.gl.glFinish();
        }
    }
    context_.gl.glFinish();
    if (stage_ == stages) {
        return Slice::Done;
    }
    return waiting ? Slice::Waiting : Slice::Working;
}

} // namespace lariat
