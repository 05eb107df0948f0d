#include "render/full_drawing.h"

#include <numeric>

namespace lariat {

Plan planLayers(std::size_t budget, std::span<const Layer> layers, const Look& look, Culling culling) {
    const auto hasObjects = [](const Layer& layer) { return !layer.objects.empty(); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(layers, hasObjects));
    Plan plan;
    for (const Layer& layer : layers) {
        if (hasObjects(layer)) {
            plan.push_back({&layer.index->scene(),
                            planWithin(budget / count, *layer.index, look, layer.objects, culling), layer.coat});
        }
    }
    return plan;
}

FullDrawing::FullDrawing(Workbench& bench, const Subject& subject, const Look& look, Picture& picture)
    : bench_(bench), subject_(subject), look_(look), picture_(picture),
      plan_(planLayers(std::numeric_limits<std::size_t>::max(), subject.layers, look)) {
    picture.clear(subject.passes.front() == Pass::Solid ? Picture::Detail::Full : Picture::Detail::Sketch);
}

std::size_t FullDrawing::cost() const {
    return std::transform_reduce(plan_.begin(), plan_.end(), std::size_t{0}, std::plus(),
                                 [](const PlannedLayer& layer) { return layer.list.cost; });
}

double FullDrawing::fraction() const {
    return std::min(1.0, static_cast<double>(spent_) / static_cast<double>(cost() + 1));
}

ScenePainter::Outcome FullDrawing::paintSome() {
    const Pass pass = subject_.passes[stage_ / stagesInPass()];
    const std::size_t budget = bench_.budget.triangles() / 2;
    ScenePainter::Outcome outcome;
    std::size_t count = 0;
    if (const std::size_t number = stage_ % stagesInPass(); number < plan_.size()) {
        const PlannedLayer& layer = plan_[number];
        outcome =
            bench_.painter.paintSome({*layer.scene, look_, layer.list, picture_, layer.coat}, pass, next_, budget);
        count = layer.list.items.size();
    } else if (subject_.capped) {
        outcome = bench_.caps.paint(subject_.layers, look_, picture_, pass, next_, budget);
        count = bench_.caps.count();
    }
    const bool endsStage = outcome.next == count && !outcome.waiting;
    next_ = endsStage ? 0 : outcome.next;
    stage_ += endsStage ? 1 : 0;
    spent_ += outcome.cost;
    return outcome;
}

Slice FullDrawing::step() {
    const std::size_t stages = subject_.passes.size() * stagesInPass();
    QElapsedTimer timer;
    timer.start();
    bool waiting = false;
    // Several draws before waiting for the last, so that the driver's threads are kept busy.
    while (stage_ < stages && !waiting && millisecondsOf(timer) < sliceMilliseconds) {
        const ScenePainter::Outcome outcome = paintSome();
        bench_.gl.glFlush();
        waiting = outcome.waiting;
        if (outcome.cost > 0 && millisecondsOf(timer) < 2) { // the driver only queued it, so the clock says nothing
            bench_.gl.glFinish();
        }
    }
    bench_.gl.glFinish();
    if (stage_ == stages) {
        return Slice::Done;
    }
    return waiting ? Slice::Waiting : Slice::Working;
}

} // namespace lariat
