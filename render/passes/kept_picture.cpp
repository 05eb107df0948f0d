#include "render/passes/kept_picture.h"

namespace lariat {
namespace {

bool isExact(const Plan& plan) {
    return std::ranges::all_of(plan, [](const PlannedLayer& layer) { return layer.list.exact; });
}

} // namespace

GBuffer& KeptPicture::sized(std::unique_ptr<GBuffer>& picture, const Look& look) {
    if (!picture || picture->size() != look.deviceSize() || picture->hasFaces() != look.faces) {
        picture.reset(); // first, so that the two never take memory together
        picture = std::make_unique<GBuffer>(context_.gl, look.deviceSize(), look.faces);
    }
    return *picture;
}

void KeptPicture::begin(DrawRequest request) {
    full_.reset();
    request_ = std::move(request);
    finished_ = false;
}

Plan KeptPicture::planWithinBudget(const Look& look) const {
    return planLayers(context_.budget.triangles() / (look.shading == Shading::XRay ? 2 : 1), request_.layers, look);
}

bool KeptPicture::fitsBudget(const Look& look) const {
    return isExact(planWithinBudget(look));
}

void KeptPicture::draw(const Look& look, GBuffer::Detail detail) {
    QElapsedTimer timer;
    timer.start();
    const Plan plan = planWithinBudget(look);
    sized(shown_, look).clear(detail);
    full_.reset();
    waiting_ = false;
    exact_ = isExact(plan);
    std::size_t cost = 0;
    const auto count = [&](const ScenePainter::Outcome& outcome) {
        cost += outcome.cost;
        waiting_ = waiting_ || outcome.waiting;
        return outcome.next;
    };
    for (const Pass pass : request_.passes) {
        for (const PlannedLayer& layer : plan) {
            count(context_.painter.paint({*layer.scene, look, layer.list, *shown_, layer.materialOverride}, pass));
        }
        if (request_.capped) {
            const std::size_t drawn =
                count(context_.caps.paint(request_.layers, look, *shown_, pass, 0, context_.budget.triangles() / 4));
            exact_ = exact_ && drawn == context_.caps.count();
        }
    }
    exact_ = exact_ && !waiting_;
    finished_ = exact_ && (detail == GBuffer::Detail::Full || request_.passes.front() != Pass::Solid);
    context_.gl.glFinish();
    context_.budget.record(cost, millisecondsOf(timer));
}

void KeptPicture::drawOver(const GBuffer& still, const Plan& plan, const Look& look, const Motion& motion,
                           GBuffer::Detail detail) {
    sized(shown_, look).copyFrom(still, detail);
    for (const Pass pass : {Pass::Solid, Pass::Glass}) { // the ids of moving glass would serve only to tint it
        for (const PlannedLayer& layer : plan) {
            context_.painter.paint({*layer.scene, look, layer.list, *shown_, layer.materialOverride, &motion}, pass);
        }
    }
}

Slice KeptPicture::settleForCoarse(const Look& look) {
    draw(look, shown_->isSketch() ? GBuffer::Detail::Sketch : GBuffer::Detail::Full);
    finished_ = !waiting_;
    return finished_ ? Slice::Done : Slice::Waiting;
}

Slice KeptPicture::refine(const Look& look) {
    if (!full_) {
        full_.emplace(context_, request_, look, sized(pending_, look));
    }
    const Slice slice = full_->step();
    if (slice == Slice::Done) {
        full_.reset();
        std::swap(shown_, pending_);
        exact_ = finished_ = true;
    }
    return slice;
}

} // namespace lariat
