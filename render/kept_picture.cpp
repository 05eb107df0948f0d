#include "render/kept_picture.h"

#include <QElapsedTimer>

namespace lariat {
namespace {

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace

Picture& KeptPicture::sized(std::unique_ptr<Picture>& picture, const Look& look) {
    if (!picture || picture->size() != look.deviceSize()) {
        picture.reset(); // first, so that the two never take memory together
        picture = std::make_unique<Picture>(gl_, look.deviceSize());
    }
    return *picture;
}

void KeptPicture::draw(const SceneIndex& index, const Look& look, NodeSet objects) {
    QElapsedTimer timer;
    timer.start();
    objects_ = std::move(objects);
    const DrawList list =
        planWithin(budget_.triangles() / (look.shading == Shading::XRay ? 2 : 1), index, look, objects_);
    sized(shown_, look).clear();
    full_.reset();
    waiting_ = false;
    std::size_t cost = 0;
    for (const Pass pass : passes_) {
        const ScenePainter::Outcome outcome = painter_.paint({index.scene(), look, list, *shown_}, pass);
        cost += outcome.cost;
        waiting_ = waiting_ || outcome.waiting;
    }
    finished_ = list.exact && !waiting_;
    gl_.glFinish();
    budget_.record(cost, millisecondsOf(timer));
}

void KeptPicture::drawOver(const Picture& still, const Scene& scene, const Look& look, const DrawList& list,
                           const Motion& motion) {
    sized(shown_, look).copyFrom(still);
    for (const Pass pass : passes_) {
        painter_.paint({scene, look, list, *shown_, &motion}, pass);
    }
}

void KeptPicture::settleForCoarse(const SceneIndex& index, const Look& look) {
    draw(index, look, objects_);
    finished_ = !waiting_;
}

void KeptPicture::refine(const SceneIndex& index, const Look& look) {
    if (!full_) {
        full_ = planExact(index, look, objects_);
        sized(pending_, look).clear();
        pass_ = next_ = 0;
    }
    QElapsedTimer timer;
    timer.start();
    // Several draws before waiting for the last, so that the driver's threads are kept busy.
    do {
        const auto outcome = painter_.paintSome({index.scene(), look, *full_, *pending_}, passes_[pass_], next_,
                                                budget_.triangles() / 2);
        gl_.glFlush();
        waiting_ = outcome.waiting;
        next_ = outcome.next < full_->items.size() ? outcome.next : 0;
        pass_ += outcome.next < full_->items.size() ? 0 : 1;
        if (outcome.cost > 0 && millisecondsOf(timer) < 2) { // the driver only queued it, so the clock says nothing
            gl_.glFinish();
        }
    } while (pass_ < passes_.size() && !waiting_ && millisecondsOf(timer) < 30);
    gl_.glFinish();
    if (pass_ == passes_.size()) {
        std::swap(shown_, pending_);
        full_.reset();
        finished_ = true;
    }
}

} // namespace lariat
