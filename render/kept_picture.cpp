#include "render/kept_picture.h"

#include <QElapsedTimer>

namespace lariat {
namespace {

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace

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

Picture& KeptPicture::sized(std::unique_ptr<Picture>& picture, const Look& look) {
    if (!picture || picture->size() != look.deviceSize() || picture->hasFaces() != look.faces) {
        picture.reset(); // first, so that the two never take memory together
        picture = std::make_unique<Picture>(gl_, look.deviceSize(), look.faces);
    }
    return *picture;
}

void KeptPicture::draw(std::vector<Layer> layers, const Look& look) {
    QElapsedTimer timer;
    timer.start();
    layers_ = std::move(layers);
    const Plan plan = planLayers(budget_.triangles() / (look.shading == Shading::XRay ? 2 : 1), layers_, look);
    sized(shown_, look).clear();
    full_.reset();
    waiting_ = false;
    std::size_t cost = 0;
    for (const Pass pass : passes_) {
        for (const PlannedLayer& layer : plan) {
            const auto outcome = painter_.paint({*layer.scene, look, layer.list, *shown_, layer.coat}, pass);
            cost += outcome.cost;
            waiting_ = waiting_ || outcome.waiting;
        }
    }
    finished_ = !waiting_ && std::ranges::all_of(plan, [](const PlannedLayer& layer) { return layer.list.exact; });
    gl_.glFinish();
    budget_.record(cost, millisecondsOf(timer));
}

void KeptPicture::drawOver(const Picture& still, const Plan& plan, const Look& look, const Motion& motion) {
    sized(shown_, look).copyFrom(still);
    for (const Pass pass : passes_) {
        for (const PlannedLayer& layer : plan) {
            painter_.paint({*layer.scene, look, layer.list, *shown_, layer.coat, &motion}, pass);
        }
    }
}

void KeptPicture::settleForCoarse(const Look& look) {
    draw(layers_, look);
    finished_ = !waiting_;
}

void KeptPicture::refine(const Look& look) {
    if (!full_) {
        full_ = planLayers(std::numeric_limits<std::size_t>::max(), layers_, look);
        sized(pending_, look).clear();
        stage_ = next_ = 0;
    }
    const std::size_t stages = passes_.size() * full_->size();
    QElapsedTimer timer;
    timer.start();
    waiting_ = false;
    // Several draws before waiting for the last, so that the driver's threads are kept busy.
    while (stage_ < stages && !waiting_ && millisecondsOf(timer) < 30) {
        const PlannedLayer& layer = (*full_)[stage_ % full_->size()];
        const auto outcome = painter_.paintSome({*layer.scene, look, layer.list, *pending_, layer.coat},
                                                passes_[stage_ / full_->size()], next_, budget_.triangles() / 2);
        gl_.glFlush();
        waiting_ = outcome.waiting;
        next_ = outcome.next < layer.list.items.size() ? outcome.next : 0;
        stage_ += outcome.next < layer.list.items.size() ? 0 : 1;
        if (outcome.cost > 0 && millisecondsOf(timer) < 2) { // the driver only queued it, so the clock says nothing
            gl_.glFinish();
        }
    }
    gl_.glFinish();
    if (stage_ == stages) {
        std::swap(shown_, pending_);
        full_.reset();
        finished_ = true;
    }
}

} // namespace lariat
