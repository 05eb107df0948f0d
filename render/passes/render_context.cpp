#include "render/passes/render_context.h"

#include "core/base/os/process.h"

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

/// Half is for meshes, and a quarter for textures. The rest is for the pictures, the tables and other programs.
std::size_t memoryFor(const Gl& gl, const QualityLimits& quality) {
    return std::min(quality.memory, gl.memory());
}

} // namespace

RenderContext::RenderContext(const QualityLimits& quality, const Gl::Resolver& resolve)
    : gl(resolve), zeroToOne(useZeroToOneDepth(gl)), pacer(gl, quality.refines), meshes(gl, memoryFor(gl, quality) / 2),
      textures(gl, quality.largestTexture, memoryFor(gl, quality) / 4), tints(gl, GL_RGBA8),
      painter(gl, zeroToOne, meshes, textures, tints), caps(gl, zeroToOne, tints) {
    if (pacer.software()) {
        os::growHeapsInStrides(); // it allocates and frees megabytes for each slice
    }
}

void RenderContext::update(const SceneIndex& index, const Layering& layering) {
    if (std::exchange(sceneStamp_, index.scene().stamp()) != index.scene().stamp()) {
        textures.fitTo(index.scene());
        caps.forget();
    }
    if (std::exchange(tintsOnCard_, layering.tints()) != layering.tints()) {
        tints.set(*tintsOnCard_);
    }
    const std::vector<Layer> sources = layering.sources(index);
    const auto hasGone = [&](const auto& scene) {
        return std::ranges::count(sources, scene.first, &Layer::source) == 0;
    };
    if (std::erase_if(scenes_, hasGone) > 0) {
        meshes.dropUnused();
    }
    for (const Layer& source : sources) {
        scenes_.try_emplace(source.source, gl, meshes, textures, source.source == 0)
            .first->second.update(*source.index, source.objects);
    }
}

bool RenderContext::waiting() const {
    return std::ranges::any_of(scenes_ | std::views::values, &GpuScene::waiting);
}

bool RenderContext::working() const {
    return std::ranges::any_of(scenes_ | std::views::values, &GpuScene::working);
}

bool RenderContext::collect() {
    bool changed = false;
    for (GpuScene& scene : scenes_ | std::views::values) {
        changed = scene.collect() || changed;
    }
    return changed;
}

Fidelity fidelityOf(const Plan& plan) {
    Fidelity all;
    for (const PlannedLayer& layer : plan) {
        all.add(layer.list.fidelity);
    }
    return all;
}

void LayerStack::set(std::vector<Layer> layers) {
    layers_ = std::move(layers);
    std::erase_if(layers_, [](const Layer& layer) { return layer.objects.empty(); });
    while (slots_.size() < layers_.size()) {
        slots_.emplace_back(context_.gl);
    }
}

Plan LayerStack::blankPlan() {
    Plan plan;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const GpuScene& scene = context_.sceneOf(layers_[i]);
        slots_[i].set(scene, layers_[i].objects);
        plan.push_back({&layers_[i], &scene, &slots_[i], {}});
    }
    return plan;
}

Plan LayerStack::planWithin(std::size_t budget, const Look& look, Culling culling) {
    Plan plan = blankPlan();
    context_.meshes.beginRound();
    for (PlannedLayer& layer : plan) {
        layer.list =
            lariat::planWithin(budget / plan.size(), *layer.scene, *layer.slots, look, context_.meshes, culling);
    }
    return plan;
}

Plan LayerStack::planInFull(const Look& look) {
    Plan plan = blankPlan();
    for (PlannedLayer& layer : plan) {
        layer.list = lariat::planInFull(context_.pacer.triangles(), *layer.scene, *layer.slots, look);
    }
    return plan;
}

} // namespace lariat
