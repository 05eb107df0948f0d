#include "render/passes/kept_picture.h"

namespace lariat {

GBuffer& KeptPicture::sized(std::unique_ptr<GBuffer>& picture, const Look& look) {
    if (!picture || picture->size() != look.deviceSize() || picture->hasFaces() != look.faces) {
        picture.reset(); // first, so that the two never take memory together
        picture = std::make_unique<GBuffer>(context_.gl, look.deviceSize(), look.faces);
    }
    return *picture;
}

void KeptPicture::begin(std::vector<Layer> layers, Passes passes) {
    full_.reset();
    layers_.set(std::move(layers));
    passes_ = std::move(passes);
    finished_ = false;
}

Plan KeptPicture::planWithinBudget(const Look& look) {
    const bool drawsTwice = look.shading == Shading::XRay || passes_.list.front() == Pass::Mask;
    return layers_.planWithin(context_.pacer.triangles() / (drawsTwice ? 2 : 1), look);
}

bool KeptPicture::fitsBudget(const Look& look) {
    return !context_.waiting() && fidelityOf(planWithinBudget(look)).exact();
}

void KeptPicture::draw(const Look& look, GBuffer::Detail detail) {
    context_.pacer.beginDrawing();
    const Plan plan = planWithinBudget(look);
    sized(shown_, look).clear(detail);
    full_.reset();
    fidelity_ = fidelityOf(plan);
    exact_ = fidelity_.exact();
    waiting_ = context_.waiting() || (!exact_ && context_.meshes.working());
    std::size_t cost = 0;
    const auto count = [&](const ScenePainter::Outcome& outcome) {
        cost += outcome.cost;
        waiting_ = waiting_ || outcome.waiting;
        return outcome.next;
    };
    for (const Pass pass : passes_.list) {
        for (const PlannedLayer& layer : plan) {
            count(context_.painter.paint({layer, look, *shown_}, pass));
        }
        if (passes_.capped) {
            const std::size_t drawn = count(context_.caps.paint(context_.mainScene(), layers_.layers(), look, *shown_,
                                                                pass, 0, context_.pacer.triangles() / 4));
            exact_ = exact_ && drawn == context_.caps.count();
        }
    }
    exact_ = exact_ && !waiting_;
    finished_ = exact_ && (detail == GBuffer::Detail::Full || passes_.list.front() != Pass::Solid);
    context_.pacer.endDrawing(cost);
}

void KeptPicture::drawOver(const GBuffer& still, const Look& look, const Motion& motion, GBuffer::Detail detail) {
    sized(shown_, look).copyFrom(still, detail);
    const Plan plan = layers_.planWithin(context_.pacer.triangles() / 3, look, Culling::None);
    // What moves as one is drawn from an eye that has moved the other way, so nothing is uploaded.
    const bool asOne = motion.asOne && !plan.empty() && motion.change(*motion.objects.begin()).inverse();
    const Affine change = asOne ? motion.change(*motion.objects.begin()) : Affine();
    std::map<GpuScene*, NodeSet> displaced;
    for (const PlannedLayer& layer : plan) {
        displaced[&context_.sceneOf(*layer.layer)] |=
            asOne ? NodeSet() : layer.list.objects(*layer.scene, layer.layer->objects);
    }
    for (auto& [scene, objects] : displaced) {
        scene->displace(std::move(objects), motion.change);
    }
    for (const Pass pass : {Pass::Solid, Pass::Glass}) { // the ids of moving glass would serve only to tint it
        for (const PlannedLayer& layer : plan) {
            context_.painter.paint({layer, look, *shown_, change}, pass);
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
        full_.emplace(context_, layers_, passes_, look, sized(pending_, look));
        return Slice::Working;
    }
    const Slice slice = full_->step();
    if (slice == Slice::Done) {
        full_.reset();
        std::swap(shown_, pending_);
        exact_ = finished_ = true;
    }
    return slice;
}

bool KeptPicture::rehearse(const Look& look) {
    for (const PlannedLayer& layer : layers_.blankPlan()) {
        for (const Pass pass : {Pass::Solid, Pass::Glass, Pass::GlassIds, Pass::Mask}) {
            const ScenePainter::Drawing drawing{layer, look, *shown_};
            if (context_.painter.rehearse(drawing, pass, false) || context_.painter.rehearse(drawing, pass, true)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace lariat
