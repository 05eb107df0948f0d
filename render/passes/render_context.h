#pragma once

#include "render/passes/cap_painter.h"
#include "render/passes/pacer.h"

namespace lariat {

/// What all drawings in one context share. That must be current, also when this is destroyed.
class RenderContext {
public:
    /// Throws `Error` if the context is not OpenGL 3.3 or newer.
    RenderContext(const QualityLimits& quality, const Gl::Resolver& resolve);

    /// Brings the card up to date with all that will be drawn. The arguments must last until the next call.
    void update(const SceneIndex& index, const Layering& layering);
    [[nodiscard]] GpuScene& sceneOf(const Layer& layer) { return scenes_.at(layer.source); }
    [[nodiscard]] GpuScene& mainScene() { return scenes_.at(0); }
    /// As `GpuScene`'s, for all of them.
    [[nodiscard]] bool waiting() const;
    [[nodiscard]] bool working() const;
    bool collect();

    Gl gl;
    bool zeroToOne; ///< how clip space runs in depth
    Pacer pacer;
    MeshCache meshes;
    TextureCache textures;
    Table<MaterialOverride::Tint> tints; ///< by id
    ScenePainter painter;
    CapPainter caps;

private:
    std::map<std::size_t, GpuScene> scenes_; ///< by `Layer::source`
    std::uint64_t sceneStamp_ = 0;
    std::shared_ptr<const std::vector<MaterialOverride::Tint>> tintsOnCard_;
};

using Plan = std::vector<PlannedLayer>;

[[nodiscard]] Fidelity fidelityOf(const Plan& plan);

/// The layers of one picture, with their slots on the card.
class LayerStack {
public:
    explicit LayerStack(RenderContext& context) : context_(context) {}

    void set(std::vector<Layer> layers);
    [[nodiscard]] std::span<const Layer> layers() const { return layers_; }

    /// `planWithin` for each layer, with an equal share of the budget.
    [[nodiscard]] Plan planWithin(std::size_t budget, const Look& look, Culling culling = Culling::ToView);
    [[nodiscard]] Plan planInFull(const Look& look);
    /// With nothing to draw.
    [[nodiscard]] Plan blankPlan();

private:
    RenderContext& context_;
    std::vector<Layer> layers_; ///< none is empty
    std::deque<SlotSet> slots_;
};

} // namespace lariat
