#include "render/passes/full_drawing.h"

#include <numeric>

namespace lariat {

FullDrawing::FullDrawing(RenderContext& context, LayerStack& layers, Passes passes, const Look& look, GBuffer& picture)
    : context_(context), layers_(layers.layers()), passes_(std::move(passes)), look_(look), picture_(picture),
      plan_(layers.planInFull(look)) {
    picture.clear(passes_.list.front() == Pass::Solid ? GBuffer::Detail::Full : GBuffer::Detail::Sketch);
}

std::size_t FullDrawing::cost() const {
    return std::transform_reduce(plan_.begin(), plan_.end(), std::size_t{0}, std::plus(),
                                 [](const PlannedLayer& layer) { return layer.list.cost; });
}

double FullDrawing::fraction() const {
    return std::min(1.0, static_cast<double>(spent_) / static_cast<double>(cost() + 1));
}

ScenePainter::Outcome FullDrawing::paintSome() {
    const Pass pass = passes_.list[stage_ / stagesInPass()];
    const std::size_t budget = context_.pacer.triangles() / 2;
    ScenePainter::Outcome outcome;
    std::size_t count = 0;
    if (const std::size_t number = stage_ % stagesInPass(); number < plan_.size()) {
        context_.meshes.beginRound();
        outcome = context_.painter.paintSome({plan_[number], look_, picture_}, pass, next_, budget);
        count = plan_[number].list.runs.size();
    } else if (passes_.capped) {
        outcome = context_.caps.paint(context_.mainScene(), layers_, look_, picture_, pass, next_, budget);
        count = context_.caps.count();
    }
    const bool endsStage = outcome.next == count && !outcome.waiting;
    next_ = endsStage ? 0 : outcome.next;
    stage_ += endsStage ? 1 : 0;
    spent_ += outcome.cost;
    return outcome;
}

bool FullDrawing::goesOn(const QElapsedTimer& timer, std::size_t cost) {
    if (!context_.pacer.software()) {
        return cost < context_.pacer.triangles();
    }
    // Several draws before waiting for the last, so that the driver's threads are kept busy.
    context_.gl.glFlush();
    if (cost > 0 && millisecondsOf(timer) < 2) { // the driver only queued it, so the clock says nothing
        context_.gl.glFinish();
    }
    return millisecondsOf(timer) < sliceMilliseconds;
}

Slice FullDrawing::step() {
    if (!context_.pacer.readyForSlice()) {
        return Slice::Waiting;
    }
    const std::size_t stages = passes_.list.size() * stagesInPass();
    const std::size_t before = spent_;
    QElapsedTimer timer;
    timer.start();
    bool waiting = false;
    while (stage_ < stages && !waiting && goesOn(timer, spent_ - before)) {
        waiting = paintSome().waiting;
    }
    context_.pacer.endSlice();
    if (stage_ == stages) {
        return Slice::Done;
    }
    return waiting ? Slice::Waiting : Slice::Working;
}

} // namespace lariat
