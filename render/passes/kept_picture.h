#pragma once

#include "render/passes/full_drawing.h"

namespace lariat {

/// A picture of some objects: drawn at once within the budget, then again in full, a slice at a time, behind the
/// scenes.
class KeptPicture {
public:
    explicit KeptPicture(RenderContext& context) : context_(context), layers_(context) {}

    /// Takes other layers. Until `draw` or `refine` has done them, the picture is still the old one.
    void begin(std::vector<Layer> layers, Passes passes = {});
    /// Whether `draw` would need no stand-ins.
    [[nodiscard]] bool fitsBudget(const Look& look);
    /// Draws the layers as well as the budget allows.
    void draw(const Look& look, GBuffer::Detail detail);
    /// Starts from `still`, and draws the layers over it where `motion` has their objects.
    void drawOver(const GBuffer& still, const Look& look, const Motion& motion, GBuffer::Detail detail);
    /// One more slice of the full picture, which takes the first one's place when it is done. The scenes and `look`
    /// must be those of `begin`.
    Slice refine(const Look& look);
    /// In place of `refine`: draws within the budget once more, and is done unless something is still being prepared.
    Slice settleForCoarse(const Look& look);
    /// As `ScenePainter::rehearse`, for its layers in any pass.
    bool rehearse(const Look& look);

    /// Whether the picture has no stand-ins.
    [[nodiscard]] bool exact() const { return exact_; }
    /// Of the last one that was drawn at once.
    [[nodiscard]] const Fidelity& fidelity() const { return fidelity_; }
    /// Whether refining has nothing more to give.
    [[nodiscard]] bool finished() const { return finished_; }
    /// Of the full picture, in triangles; 0 unless that is under way.
    [[nodiscard]] std::size_t fullCost() const { return full_ ? full_->cost() : 0; }
    [[nodiscard]] LayerStack& layers() { return layers_; }
    [[nodiscard]] const GBuffer& picture() const { return *shown_; }

private:
    [[nodiscard]] Plan planWithinBudget(const Look& look);
    GBuffer& sized(std::unique_ptr<GBuffer>& picture, const Look& look);

    RenderContext& context_;
    LayerStack layers_;
    Passes passes_;
    std::unique_ptr<GBuffer> shown_;
    std::unique_ptr<GBuffer> pending_;
    std::optional<FullDrawing> full_;
    Fidelity fidelity_;
    bool exact_ = false;
    bool finished_ = true;
    bool waiting_ = false;
};

} // namespace lariat
